// The RTL against the reference model, on seeded random programs, and against mathematics.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "sim/support/random.h"
#include "tb/para/reference.h"

namespace pulsesim::test {
namespace {

/// Writes programs whose instructions are random expression trees over every task.
class ProgramGenerator {
 public:
  ProgramGenerator(std::uint64_t seed, para::Format format) : random_(seed), format_(format) {}

  std::string generate_program() {
    std::string text = fmt::format("init i={}, j={}\n", 1 + draw(5), 1 + draw(4));
    for (const char* const name : {"Aij", "Bij", "Cij", "Dij", "Eij", "Fij"}) {
      const double range = draw_number();
      text += fmt::format("init {}(R, {}, {})\n", name, -range, range);
    }
    for (int index = 0; index < 8; ++index) {
      text += fmt::format("L{}: {}", index, generate_instruction());
      if (draw(4) == 0) {
        text += fmt::format("branch L{} {} {}\n", index + 1 + draw(8 - index),
                            pick({"if", "unless"}), pick({"R1", "R2", "train", "end"}));
      }
    }
    return text + "L8: connect R1 -> output\nconnect R2 -> output\n";
  }

  /// From the smallest steps to the limit of the format.
  double draw_number() {
    const int bit_count = 1 + draw(format_.width - 1);
    return format_.decode(random_.next_below(std::uint64_t{1} << bit_count)) * (draw(2) ? 1 : -1);
  }

 private:
  std::size_t draw(std::size_t bound) { return random_.next_below(bound); }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[draw(choices.size())];
  }

  /// Claims a task, and returns whether it was free.
  bool claim_task(const std::string& name) { return used_.insert(name).second; }

  /// The counters of a stream: two, i or j.
  std::string format_indices(const std::string& shape) {
    if (shape == "i,j") return pick({"i,j", "j,i"});
    return shape + pick({",0", ",R0"});
  }

  std::string generate_leaf(const std::string& shape) {
    std::string gateway = pick({"wt1", "wt2", "vc1"});
    if (claim_task(gateway)) {
      const std::string name = gateway[0] == 'w' ? pick({"Aij", "Bij"}) : pick({"Dij", "Eij"});
      settings_.push_back(fmt::format("{}={}({}{})", gateway, name, format_indices(shape),
                                      draw(8) == 0 ? ",r" : ""));
      return gateway;
    }
    if (draw(2) == 0 && claim_task("input")) {
      settings_.push_back("input(" + shape + ")");
      return "input";
    }
    return draw(2) == 0 && claim_task("constant") ? fmt::format("{}", draw_number()) : register_;
  }

  std::string generate_tree(const std::string& shape, int depth) {
    std::string task = pick({"mul", "add", "logic", "ftn", "acu"});
    if (depth == 0 || (task == "acu" && shape == "i,j") || !claim_task(task)) {
      return generate_leaf(shape);
    }
    if (task == "ftn" || task == "acu") {
      const std::string count = shape == "i" ? "j" : "i";
      settings_.push_back(task + '(' + (task == "acu" ? count : pick({"exp", "ln", "sig", "sqr"})) +
                          ')');
      const std::string operand = generate_tree(task == "acu" ? "i,j" : shape, depth - 1);
      paths_.push_back(operand + " -> " + task);
      return task;
    }
    const std::string name = task == "mul"   ? pick({"mul", "div"})
                             : task == "add" ? pick({"add", "sub"})
                                             : pick({"and", "or", "xor", "gt"});
    const std::string left = generate_tree(shape, depth - 1);
    const std::string right = draw(6) == 0 ? left : generate_tree(shape, depth - 1);
    paths_.push_back(fmt::format("{1} -> {0}A, {2} -> {0}B", name, left, right));
    return name;
  }

  std::string generate_instruction() {
    used_.clear();
    settings_.clear();
    paths_.clear();
    register_ = pick({"R1", "R2"});
    const std::string shape = pick({"i,j", "i", "j"});
    const std::string root = generate_tree(shape, 1 + draw(4));
    const std::string writer = pick({"wt3", "vc2"});
    // A result returns to the tree's variables through an update in place.
    if (draw(3) == 0 && settings_.size() < 3) {
      const std::string name = writer == "wt3" ? pick({"Aij", "Bij"}) : pick({"Dij", "Eij"});
      const std::string access = name + '(' + format_indices(shape) + ')';
      const std::string reader = writer == "wt3" ? "wt1" : "vc1";
      return fmt::format("set {0}={1}, {2}={1}\nconnect {0} -> subA, {3} -> subB, sub -> {2}\n",
                         reader, access, writer, register_);
    }
    settings_.push_back(
        fmt::format("{}={}ij({})", writer, writer == "wt3" ? 'C' : 'F', format_indices(shape)));
    paths_.push_back(root + " -> " + writer);
    // Only a finite stream may fan out to a receiver without a count.
    const std::string text = fmt::format("{} ", fmt::join(settings_, " "));
    if (!text.contains(",r") && (used_.contains("input") || used_.contains("wt1"))) {
      paths_.push_back(root + " -> output");
      if (draw(2) == 0 && shape != "i,j") {
        const std::string mode = pick({"G", "L", "G,value", "L,value"});
        settings_.push_back("cmp(" + mode + ")");
        paths_.push_back(fmt::format("{} -> cmp, cmp -> {}", root,
                                     mode.size() == 1 ? "R0" : pick({"R1", "R2"})));
      }
    }
    return fmt::format("set {}\nconnect {}\n", fmt::join(settings_, ", "),
                       fmt::join(paths_, ",\n"));
  }

  SplitMix random_;
  para::Format format_;
  std::set<std::string> used_;
  std::vector<std::string> settings_, paths_;
  std::string register_;
};

void check_random_programs(para::Format format, para::Core& core, int program_count) {
  int completed_count = 0;
  std::array<std::uint64_t, para::kTaskCount> busy_counts{};
  for (int seed = 0; seed < program_count && !testing::Test::HasFailure(); ++seed) {
    ProgramGenerator generator(seed, format);
    const TextFile file("random.para", generator.generate_program());
    const para::Program program = para::assemble_program(file, {format});
    para::InputData data{std::vector<para::Word>(10), 2, std::vector<para::Word>(150)};
    for (auto* const words : {&data.training_words, &data.test_words}) {
      for (para::Word& word : *words) word = *format.encode(generator.draw_number());
    }
    try {
      run_reference(program, data);
    } catch (const CheckFailure&) {
      EXPECT_THAT([&] { return para::run_program(program, core, data); },
                  testing::ThrowsMessage<CheckFailure>(testing::HasSubstr("index R0 is outside")));
      continue;
    }
    const para::RunResult result = expect_core_equals_reference(program, core, data);
    for (int task = 0; task < para::kTaskCount; ++task) {
      busy_counts[task] += result.busy_cycle_counts[task];
    }
    ++completed_count;
  }
  EXPECT_GT(completed_count, program_count * 3 / 4);
  EXPECT_THAT(busy_counts, testing::Each(testing::Gt(0)));
}

TEST(ParaEquality, VerilatedCoreOnRandomPrograms) {
  check_random_programs({}, *para::create_verilated_core(), 400);
}

TEST(ParaEquality, SynthesizedGatesOnRandomPrograms) {
  const para::Format format{14, 7};
  check_random_programs(format, *para::create_gate_core(format, false), 100);
}

// With segments of width h, linear interpolation errs by at most h^2 / 8 times the second
// derivative. Rounding the table and the product adds a step.
TEST(ParaFunctions, FollowMathematics) {
  const std::pair<const char*, double (*)(double)> functions[] = {
      {"exp", [](double x) { return std::exp(-x); }},
      {"ln", [](double x) { return std::log(x); }},
      {"sig", [](double x) { return 1 / (1 + std::exp(-x)); }},
      {"sqr", [](double x) { return x * x; }}};
  for (const auto& [name, compute_expected] : functions) {
    const TextFile file("t.para", fmt::format("init i=3000, Xi(R, {}, 20)\nset vc1=Xi(i), ftn({})\n"
                                              "connect vc1 -> ftn, ftn -> output",
                                              name[0] == 'l' ? 0.001 : -8, name));
    const para::Program program = para::assemble_program(file, {});
    const para::RunResult result = para::run_program(program, *para::create_core({}), {});
    ASSERT_EQ(result.outputs.size(), 3000);
    EXPECT_LT(result.cycle_count, 3010);  // one word on each clock
    for (std::size_t index = 0; index < 3000; ++index) {
      const double expected = compute_expected(program.format.decode(result.variables[0][index]));
      ASSERT_NEAR(program.format.decode(result.outputs[index].value), expected,
                  0x1p-16 + 3.2e-5 * (name[0] == 'e' ? expected : 1))
          << name;
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
