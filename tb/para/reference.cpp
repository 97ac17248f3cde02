#include "tb/para/reference.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace pulsesim::test {
namespace {

using namespace para;

class ReferenceMachine {
 public:
  ReferenceMachine(const Program& program, const InputData& data)
      : program_(program), one_(std::int64_t{1} << program.format.fraction) {
    for (std::uint64_t epoch = 0; epoch < data.epoch_count; ++epoch) {
      inputs_.append_range(data.training_words);
    }
    training_count_ = inputs_.size();
    inputs_.append_range(data.test_words);
  }

  ReferenceResult run() {
    for (const Variable& variable : program_.variables) {
      for (std::size_t index = 0; variable.memory && index < variable.initial_values.size();
           ++index) {
        memories_[*variable.memory][variable.get_address(index)] = variable.initial_values[index];
      }
    }
    for (std::size_t address = 0;;) {
      now_ = &program_.instructions[address++];
      if (now_->opcode == Opcode::kHalt) break;
      const bool conditions[] = {true, position_ == inputs_.size(),
                                 training_count_ > 0 && position_ <= training_count_,
                                 registers_[now_->read_register] > 0};
      if (now_->opcode == Opcode::kConnect) {
        execute_connect();
      } else if (conditions[static_cast<int>(now_->condition)] != now_->inverts_condition) {
        address = now_->target;
      }
    }
    for (const Variable& variable : program_.variables) {
      std::vector<Word>& values = result_.variables.emplace_back(variable.initial_values);
      for (std::size_t index = 0; variable.memory && index < values.size(); ++index) {
        values[index] = memories_[*variable.memory][variable.get_address(index)];
      }
    }
    return result_;
  }

 private:
  /// An endless stream has `length` words here, as many as its receiver asks for.
  struct Stream {
    std::vector<Word> words;
    bool is_endless = false;
  };

  Word saturate(std::int64_t value) const {
    const std::int64_t limit = std::int64_t{1} << (program_.format.width - 1);
    return static_cast<Word>(std::clamp(value, -limit, limit - 1));
  }
  Word round_to_word(double value) const {
    return saturate(std::llround(std::clamp(value * one_, -1e15, 1e15)));
  }
  std::int64_t multiply(std::int64_t a, std::int64_t b) const {
    return (a * b + one_ / 2) >> program_.format.fraction;
  }

  Word apply_function(Word x) const {
    if (now_->function == Function::kSquare) return saturate(multiply(x, x));
    if (now_->function == Function::kLn && x <= 0) return saturate(INT64_MIN);
    const bool is_log = now_->function == Function::kLn;
    const double real = is_log ? 1.0 * x / one_ : std::max(1.0 * x / one_, -16.0);
    const double step = is_log ? std::exp2(std::ilogb(real) - 6) : 1.0 / 64;
    const bool is_above = !is_log && real >= 16;
    const double left = is_above ? 16 - step : std::floor(real / step) * step;
    const auto evaluate = [&](double at) -> std::int64_t {
      return round_to_word(is_log                             ? std::log(at)
                           : now_->function == Function::kExp ? std::exp(-at)
                                                              : 1 / (1 + std::exp(-at)));
    };
    const auto offset = static_cast<std::int64_t>(is_above ? 0 : (real - left) / step * one_);
    return saturate(evaluate(left) + multiply(evaluate(left + step) - evaluate(left), offset));
  }

  Word apply_operation(int task, std::int64_t a, std::int64_t b) const {
    const int operation = now_->operations[task - kMultiplier];
    if (task == kAdder) return saturate(operation == 0 ? a + b : a - b);
    if (task == kLogic) return std::array{a & b, a | b, a ^ b, a > b ? one_ : 0}[operation];
    if (operation == 0) return saturate(multiply(a, b));
    return saturate(b != 0 ? a * one_ / b : a < 0 ? INT64_MIN : INT64_MAX);
  }

  std::uint32_t get_address(const Gateway& gateway, std::size_t access) const {
    return gateway.base + index_ * gateway.index_stride +
           access % gateway.counts[0] * gateway.strides[0] +
           access / gateway.counts[0] % gateway.counts[1] * gateway.strides[1];
  }

  Stream read_destination(int destination, std::size_t length) const {
    return read_source(now_->routes[destination].source, length);
  }

  Stream read_source(int source, std::size_t length) const {
    if (source >= kRegisters) {
      return {std::vector(length, source == kRegisters ? registers_[now_->read_register]
                                                       : now_->constants[source - kFirstConstant]),
              true};
    }
    Stream result;
    if (source < kGatewayCount) {
      const Gateway& gateway = now_->gateways[source];
      result.is_endless = gateway.reloads;
      if (!gateway.reloads) length = gateway.counts[0] * gateway.counts[1];
      for (std::size_t access = 0; access < length; ++access) {
        result.words.push_back(memories_[source / 3][get_address(gateway, access)]);
      }
    } else if (source == kInput) {
      for (std::size_t index = 0; index < now_->input_count; ++index) {
        result.words.push_back(inputs_.at(position_ + index));
      }
    } else if (source <= kLogic) {
      const int port = 5 + 2 * (source - kMultiplier);
      Stream a = read_destination(port, length);
      const Stream b = read_destination(port + 1, a.words.size());
      if (a.is_endless) a = read_destination(port, b.words.size());
      if (a.words.size() != b.words.size()) throw CheckFailure("operand lengths differ");
      result.is_endless = a.is_endless && b.is_endless;
      for (std::size_t index = 0; index < a.words.size(); ++index) {
        result.words.push_back(apply_operation(source, a.words[index], b.words[index]));
      }
    } else if (source == kFunction) {
      result = read_destination(11, length);
      for (Word& word : result.words) word = apply_function(word);
    } else if (source == kAccumulator) {
      const std::size_t count = now_->accumulator_count;
      const Stream terms = read_destination(12, length * count);
      if (terms.words.size() % count != 0) throw CheckFailure("a sum is incomplete");
      result = {std::vector<Word>(terms.words.size() / count), terms.is_endless};
      for (std::size_t index = 0; index < terms.words.size(); ++index) {
        Word& sum = result.words[index / count];
        sum = saturate(std::int64_t{sum} + terms.words[index]);
      }
    } else {
      const std::vector<Word> words = read_destination(13, 0).words;
      for (std::size_t index = 0, best = 0; index < words.size(); ++index) {
        if (now_->selects_least ? words[index] < words[best] : words[index] > words[best])
          best = index;
        if (best == index) result.words.push_back(now_->sends_value ? words[index] : index * one_);
      }
    }
    return result;
  }

  /// Every read precedes every write.
  void execute_connect() {
    index_ = registers_[now_->index_register] >> program_.format.fraction;
    if (now_->index_limit != 0 && index_ >= now_->index_limit) throw CheckFailure("bad index");
    std::map<int, std::vector<Word>> writes;
    for (const int destination : {0, 1, 2, 3, 4, 14, 15}) {
      if (now_->routes[destination].source == kNoSource) continue;
      const bool is_gateway = destination < kGatewayCount;
      const auto& counts = now_->gateways[is_gateway ? destination : 0].counts;
      const std::size_t length = is_gateway ? counts[0] * counts[1] : 1;
      writes[destination] = read_destination(destination, length).words;
      if (is_gateway && writes[destination].size() != length) throw CheckFailure("lengths differ");
    }
    for (const auto& [destination, words] : writes) {
      for (std::size_t access = 0; access < words.size(); ++access) {
        (destination == 15 ? result_.outputs.emplace_back()
         : destination == 14
             ? registers_[now_->write_register]
             : memories_[destination / 3][get_address(now_->gateways[destination], access)]) =
            words[access];
      }
    }
    position_ += now_->input_count;
  }

  const Program& program_;
  std::int64_t one_;
  std::vector<Word> inputs_;
  std::size_t training_count_ = 0, position_ = 0;
  std::vector<std::vector<Word>> memories_{2, std::vector<Word>(kMemoryWordCount)};
  std::array<Word, kRegisterCount> registers_{};
  std::uint32_t index_ = 0;
  const Instruction* now_ = nullptr;
  ReferenceResult result_;
};

}  // namespace

ReferenceResult run_reference(const Program& program, const InputData& data) {
  return ReferenceMachine(program, data).run();
}

RunResult expect_core_equals_reference(const Program& program, Core& core, const InputData& data) {
  const ReferenceResult expected = run_reference(program, data);
  RunResult actual = run_program(program, core, data);
  std::vector<Word> outputs(actual.outputs.size());
  std::ranges::transform(actual.outputs, outputs.begin(), &OutputWord::value);
  EXPECT_EQ(outputs, expected.outputs) << program.source.file.get_text();
  EXPECT_EQ(actual.variables, expected.variables) << program.source.file.get_text();
  return actual;
}

}  // namespace pulsesim::test
