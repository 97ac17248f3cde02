// Checks generated code on any processor: GNU objdump disassembles it, and an emulator written from
// Intel's manual executes the listing. This covers AVX-512 where it cannot run.
#include <gtest/gtest.h>

#include <boost/algorithm/string.hpp>
#include <cstring>
#include <map>
#include <sstream>

#include "sim/logic/lanes/x86_encoder.h"
#include "sim/support/subprocess.h"
#include "tb/logic/lanes/random_logic.h"

namespace pulsesim::lanes {
namespace {

class X86Emulator {
 public:
  explicit X86Emulator(const MachineCode& code) : base_(reinterpret_cast<Limb>(code.memory.get())) {
    const TemporaryDirectory directory;
    directory.write_file("code", {static_cast<const char*>(code.memory.get()), code.byte_count});
    std::istringstream listing(
        run_process({"objdump", "-D", "-b", "binary", "-m", "i386:x86-64", "-M", "intel",
                     "--no-show-raw-insn", (directory.get_path() / "code").string()})
            .standard_output);
    for (std::string line; std::getline(listing, line);) {
      if (const std::size_t colon = line.find(":\t"); colon != std::string::npos) {
        lines_[std::stoull(line, nullptr, 16)] = line.substr(colon + 2);
      }
    }
  }

  void call(void* const* buffers, std::size_t iteration_count, void* spill_area) {
    scalars_ = {{"rdi", reinterpret_cast<Limb>(buffers)},
                {"rsi", iteration_count},
                {"rdx", reinterpret_cast<Limb>(spill_area)}};
    for (auto line = lines_.begin(); !line->second.starts_with("ret");) {
      const std::string text = line->second.substr(0, line->second.find('#'));
      scalars_["rip"] = base_ + (++line)->first;
      const std::string mnemonic = text.substr(0, text.find(' '));
      std::vector<std::string> operands;
      boost::split(operands, text.substr(mnemonic.size()), boost::is_any_of(","));
      for (std::string& operand : operands) boost::trim(operand);
      if (mnemonic == "jne") {
        if (!is_zero_) line = lines_.find(read_scalar(operands[0]));
      } else if (mnemonic.starts_with("vp") || mnemonic.starts_with("vmovdqu")) {
        execute_vector(mnemonic, operands);
      } else if (!text.contains("nop") && text != "xchg   ax,ax") {
        execute_scalar(mnemonic, operands);
      }
    }
  }

 private:
  using Vector = std::array<Limb, 8>;

  Limb* resolve(const std::string& operand) {
    Limb address = 0;
    for (std::size_t begin = operand.find('['); operand[begin] != ']';) {
      const std::size_t end = operand.find_first_of("+-]", begin + 1);
      const Limb term =
          read_scalar(boost::erase_last_copy(operand.substr(begin + 1, end - begin - 1), "*1"));
      address += operand[std::exchange(begin, end)] == '-' ? -term : term;
    }
    return reinterpret_cast<Limb*>(address);  // NOLINT(performance-no-int-to-ptr)
  }

  Limb read_scalar(const std::string& operand) {
    if (operand.contains('[')) return *resolve(operand);
    return operand.starts_with("0x") ? std::stoull(operand, nullptr, 16) : scalars_[operand];
  }

  void execute_scalar(const std::string& mnemonic, const std::vector<std::string>& operands) {
    if (mnemonic == "push" || mnemonic == "pop" || mnemonic == "vzeroupper" ||
        mnemonic == "prefetcht0")
      return;
    const Limb a = read_scalar(operands[0]);
    const Limb b = operands.size() > 1 ? read_scalar(operands[1]) : 1;
    const Limb c = operands.size() > 2 ? read_scalar(operands[2]) : 0;
    const std::map<std::string, Limb> results{{"mov", b},     {"xor", a ^ b}, {"add", a + b},
                                              {"sub", a - b}, {"dec", a - 1}, {"imul", b * c}};
    is_zero_ = (scalars_[operands[0]] = results.at(mnemonic)) == 0;
  }

  static std::size_t get_size(const std::string& operand) {
    return operand.starts_with("QWORD") ? 8 : operand.starts_with("YMMWORD") ? 32 : 64;
  }

  Vector read_vector(const std::string& operand) {
    Vector vector{};
    if (operand.starts_with("0x")) {
      vector.fill(read_scalar(operand));
    } else if (operand.contains('[')) {
      std::memcpy(vector.data(), resolve(operand), get_size(operand));
    } else {
      vector = vectors_[operand];
    }
    return vector;
  }

  void execute_vector(const std::string& mnemonic, const std::vector<std::string>& operands) {
    std::array<Vector, 4> in{};
    std::ranges::transform(operands, in.begin(),
                           [&](const std::string& text) { return read_vector(text); });
    Vector result{};
    for (std::size_t k = 0; k < result.size(); ++k) {
      const Limb a = in[1][k];
      const Limb b = in[2][k];
      Limb ternary = 0;
      for (int bit = 0; bit < 64; ++bit) {
        ternary |=
            (in[3][k] >> (4 * (in[0][k] >> bit & 1) + 2 * (a >> bit & 1) + (b >> bit & 1)) & 1)
            << bit;
      }
      const std::pair<std::string_view, Limb> results[] = {
          {"vmovdqu", a},          {"vpbroadcastq", in[1][0]},
          {"vpandn", ~a & b},      {"vpand", a & b},
          {"vpor", a | b},         {"vpxor", a ^ b},
          {"vpternlogq", ternary}, {"vpaddq", a + b},
          {"vpsubq", a - b},       {"vpmuludq", (a & 0xffffffff) * (b & 0xffffffff)},
          {"vpsllq", a << b % 64}, {"vpsrlq", a >> b % 64}};
      const auto* found = std::ranges::find_if(
          results, [&](const auto& r) { return mnemonic.starts_with(r.first); });
      ASSERT_NE(found, std::end(results)) << mnemonic;
      result[k] = found->second;
    }
    if (operands[0].contains('[')) {
      std::memcpy(resolve(operands[0]), result.data(), get_size(operands[0]));
    } else {
      vectors_[operands[0]] = result;
    }
  }

  Limb base_;
  std::map<Limb, std::string> lines_;  // by offset
  std::map<std::string, Limb> scalars_;
  std::map<std::string, Vector> vectors_;
  bool is_zero_ = false;
};

void emulate(const Program& program, InstructionSet set, std::span<const BufferLayout> layouts,
             RandomMemory& memory, std::size_t iteration_count) {
  const Allocation allocation = allocate_registers(program, get_register_count(set), layouts);
  const MachineCode code = encode_x86(allocation, set, layouts);
  Words spill_area(get_lane_count(set), allocation.spill_word_count + 1);
  X86Emulator(code).call(memory.get_pointers().data(), iteration_count, spill_area[0]);
}

TEST(X86Decoding, DisassembledCodeEqualsTheOperationList) {
  if (run_process({"sh", "-c", "objdump --help | grep -q i386:x86-64"}).exit_status != 0) {
    GTEST_SKIP() << "needs an objdump that reads x86-64";
  }
  for (const InstructionSet set : {InstructionSet::kAvx512, InstructionSet::kAvx2}) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
      const RandomProgram random(seed, 50 * seed, set == InstructionSet::kAvx512);
      RandomMemory actual(seed, get_lane_count(set));
      RandomMemory expected = actual;
      random.interpret(expected, 3);
      emulate(random.program, set, random.layouts, actual, 3);
      ASSERT_TRUE(actual == expected) << "program " << seed << " on " << get_name(set);

      const RandomLogic logic(seed, 100 * seed);
      evaluate_block(logic.graph, logic.block, expected);
      emulate(compile_logic(logic.graph, logic.block, set), set, {}, actual, 1);
      ASSERT_TRUE(actual == expected) << "logic " << seed << " on " << get_name(set);
    }
  }
}

}  // namespace
}  // namespace pulsesim::lanes
