#include "sim/neuron/parts/parts.h"

#include <algorithm>

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

struct PartAlias {
  const char* name;
  const char* part;  // one of Dut::get_module_names()
  std::vector<wdl::PinAlias> pins;
};

constexpr wdl::PinAlias kClock{"clk", "clk_i", "rising edge"};
constexpr wdl::PinAlias kReset{"rst", "rst_ni", "active low, asynchronous"};
constexpr wdl::PinAlias kUp{"ud", "up_i", "high counts up, low counts down"};

std::vector<wdl::PinAlias> make_counter_aliases(const char* count) {
  return {kClock,
          {"in", "value_i", "the value to load"},
          kUp,
          {"ld", "load_i", "high loads, in place of counting"},
          {"cntout", "count_o", count}};
}

std::vector<wdl::PinAlias> make_chip_aliases(const char* out, const char* sum) {
  return {kClock,
          kReset,
          {"rw", "rw_i", "low writes, high reads"},
          {"addr", "addr_i", "0 to 15 the weights, 16 the bias; settings, if any, from 17"},
          {"init", "init", "the word; the chip drives it while rw is high"},
          {"in", "in_i", "the input streams"},
          {"ud", "ud_i", "for each weight: high counts up, low counts down"},
          {"out", "out_o", out},
          {"sumout", "sum_o", sum},
          {"outwght", "wght_o", "the weight streams"}};
}

std::vector<PartAlias> make_part_aliases() {
  std::vector<PartAlias> parts = {
      {"prbs27",
       "pn_prbs",
       {{"ck4", "clk_i", kClock.meaning},
        kReset,
        {"p", "stages_o", "the stages; all high after reset", 1}}},
      {"prbs27to38",
       "pn_tap_offs",
       {{"in", "stages_i", "the PRBS's stages", 1}, {"prbsout", "random_o", "the tap-offs", 1}}},
      {"comp_iter",
       "pn_comparator",
       {kClock,
        kReset,
        {"x", "x_i", "one number, most significant bit first"},
        {"y", "y_i", "the other"},
        {"r", "less_o", "high once x < y is known"},
        {"t", "greater_o", "high once x > y is known"}}},
      {"count12a",
       "pn_frame_counter",
       {kClock, kReset, {"cnt12a", "last_o", "high on every twelfth clock"}}},
      {"count80",
       "pn_frame_counter_80",
       {kClock, kReset, {"cnt80", "last_o", "high on every eightieth clock"}}},
      {"ud12bitst", "pn_weight_counter",
       make_counter_aliases("two's complement; stops at -2048 and 2047")},
      {"ud5bitst", "pn_weight_counter_5", make_counter_aliases("stops at 0 and 31")},
      {"wghtenc",
       "pn_weight_encoder",
       {kClock,
        {"rst", "restart_ni",
         "active low: this clock ends a frame, as does every twelfth after it"},
        {"rng", "random_i", "a random bit for each clock"},
        {"in", "value_i", "the weight to load"},
        kUp,
        {"ld", "load_i", "high loads, if en is high too"},
        {"en", "enable_i", "active high"},
        {"t", "pulse_o", "high when weight + 2048 >= the frame's random number"},
        {"dout", "weight_o", "the weight"}}},
      {"demux5to17",
       "pn_address_decoder",
       {{"addr", "addr_i", "17 to 31 select nothing"}, {"select", "select_o", "active high"}}},
      {"n_pulse_div",
       "pn_ladder",
       {{"in", "fraction_i", "bit k has density 1/k"}, {"out", "select_o", "exactly one is high"}}},
      {"gaus1",
       "pn_sigmoid",
       {kClock,
        kReset,
        {"sumin", "sum_i", "the sum stream"},
        {"prbs", "random_i", "a random bit for each clock"},
        {"t", "out_o", "inverted; changes every 80 clocks"}}},
      {"neur", "pn_chip",
       make_chip_aliases("inverted; changes every 80 clocks", "the sum stream")}};
  for (const ChipDescriptor& chip : get_descriptors()) {
    if (std::ranges::contains(parts, std::string_view(chip.module), &PartAlias::part)) continue;
    const char* const out =
        chip.inverts_output ? "the output stream, inverted" : "the output stream, not inverted";
    parts.push_back({chip.name, chip.module,
                     make_chip_aliases(out, "high if the last frame's sum was above 0")});
  }
  return parts;
}

}  // namespace

std::vector<std::string> get_part_names() {
  std::vector<std::string> names;
  for (const PartAlias& alias : make_part_aliases()) names.emplace_back(alias.name);
  names.append_range(logic::Dut::get_module_names());
  return names;
}

std::string resolve_part_name(std::string_view name) {
  std::string lower = to_lower_case(name);
  for (const PartAlias& alias : make_part_aliases()) {
    if (lower == alias.name) return alias.part;
  }
  if (const ChipDescriptor* const chip = find_descriptor(lower)) return chip->module;
  const std::vector<std::string> names = get_part_names();
  if (std::ranges::contains(names, lower)) return lower;
  throw InputError("there is no part " + quote_string(name) + format_suggestion(name, names));
}

std::vector<wdl::Pin> list_part_pins(const logic::Dut& part) {
  for (const PartAlias& alias : make_part_aliases()) {
    if (logic::Dut::get_module_of(alias.part) == part.get_module())
      return wdl::list_pins(part, alias.pins);
  }
  return wdl::list_pins(part);
}

}  // namespace pulsesim::neuron
