#include "sim/sequence/taps/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::taps {
namespace {

[[noreturn]] void reject_notation(std::string_view text, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", quote_string(text), cause));
}

bool is_polynomial(std::string_view text) { return text.find_first_of("dDxX") != text.npos; }

/// Bit n is set for each number n of a list, or each power n of a polynomial.
std::uint64_t parse_terms(std::string_view text, int minimum, int maximum) {
  const bool polynomial = is_polynomial(text);
  std::uint64_t terms = 0;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of(polynomial ? "+" : ", ", start), text.size());
    const std::string term = to_lower_case(trim_whitespace(text.substr(start, end - start)));
    if (term.empty() && !polynomial) continue;
    std::string digits = term;
    if (polynomial) {
      const std::string head = term.substr(0, 2);
      digits = head == "d^" || head == "x^" ? term.substr(2)
               : term == "d" || term == "x" ? "1"
               : term == "1"                ? "0"
                                            : "";
    }
    int n = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), n);
    if (error != std::errc() || *stop != '\0') {
      reject_notation(text, "write stages as in 3,4 or a polynomial as in D^4+D^3+1");
    }
    if (n < minimum || n > maximum) {
      reject_notation(text, fmt::format("{} {} is not from {} to {}",
                                        polynomial ? "power" : "stage", n, minimum, maximum));
    }
    if ((terms >> n & 1) != 0) reject_notation(text, quote_string(term) + " is there twice");
    terms |= std::uint64_t{1} << n;
  }
  if (terms == 0) reject_notation(text, "it names no stage");
  return terms;
}

std::string format_polynomial(std::uint64_t powers) {
  std::vector<std::string> terms;
  for (int n = kMaxBits; n >= 0; --n) {
    if ((powers >> n & 1) == 0) continue;
    terms.push_back(n == 0 ? "1" : n == 1 ? "D" : fmt::format("D^{}", n));
  }
  return fmt::format("{}", fmt::join(terms, " + "));
}

}  // namespace

Stages parse_stages(std::string_view text, int bits) {
  return is_polynomial(text) ? parse_terms(text, 0, bits - 1) : parse_terms(text, 1, bits) >> 1;
}

ShiftRegister parse_feedback(std::string_view text) {
  const std::uint64_t terms = parse_terms(text, is_polynomial(text) ? 0 : 1, kMaxBits);
  if (is_polynomial(text) && terms % 2 == 0)
    reject_notation(text, "a feedback polynomial ends in + 1");
  if (terms >> kMinBits == 0) {
    reject_notation(text, fmt::format("a register has {} to {} stages", kMinBits, kMaxBits));
  }
  const ShiftRegister result(terms >> 1);
  if (result.is_maximal()) return result;
  reject_notation(
      text, fmt::format(
                "the feedback is not primitive, so its period is below {}; stages {} "
                "would do",
                format_grouped(result.get_period()),
                fmt::join(list_stages(
                              ShiftRegister::make_maximal(result.get_stage_count()).get_feedback()),
                          ",")));
}

std::vector<int> list_stages(Stages stages) {
  std::vector<int> list;
  for (; stages != 0; stages &= stages - 1) list.push_back(std::countr_zero(stages) + 1);
  return list;
}

std::string format_stages_polynomial(Stages stages) { return format_polynomial(stages); }

std::string format_feedback_polynomial(Stages feedback) {
  return format_polynomial(std::uint64_t{feedback} << 1 | 1);
}

std::string format_parameters(const ShiftRegister& shift_register,
                              const std::vector<TapOff>& outputs) {
  const auto literal = [bits = shift_register.get_stage_count()](Stages stages) {
    return fmt::format("{}'h{:0{}x}", bits, stages, (bits + 3) / 4);
  };
  std::string text = fmt::format(
      "// For pn_prbs #(.WIDTH(WIDTH), .FEEDBACK(FEEDBACK))\n"
      "// and pn_tap_offs #(.WIDTH(WIDTH), .COUNT(COUNT), .TAPS(TAPS)).\n"
      "localparam WIDTH = {};\nlocalparam COUNT = {};\n"
      "localparam [WIDTH-1:0] FEEDBACK = {};\nlocalparam [COUNT*WIDTH-1:0] TAPS = {{\n",
      shift_register.get_stage_count(), outputs.size(), literal(shift_register.get_feedback()));
  for (std::size_t k = outputs.size(); k > 0; --k) {
    const TapOff& output = outputs[k - 1];
    text +=
        fmt::format("  {}{}  // {}: stages {}, delay {}\n", literal(output.stages),
                    k > 1 ? ',' : ' ', k, fmt::join(list_stages(output.stages), " "), output.delay);
  }
  return text + "};\n";
}

}  // namespace pulsesim::taps
