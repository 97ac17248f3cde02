#include "sim/logic/trace/save_file.h"

#include <fmt/format.h>

#include <cmath>
#include <fstream>

#include "sim/support/output_file.h"
#include "sim/support/text.h"

namespace pulsesim::logic {

void write_save_file(const std::filesystem::path& trace, const std::vector<Probe>& probes,
                     std::uint64_t from, std::uint64_t to) {
  constexpr std::string_view kSignature = "[*] Written by pulsesim";
  const auto path = std::filesystem::absolute(trace).replace_extension(".gtkw");
  if (path.filename() == trace.filename()) return;
  std::string first_line;
  if (std::getline(std::ifstream(path), first_line) && first_line != kSignature) return;

  // At zoom -z, GTKWave draws 2^z time units in 200 pixels. With [savefile] it finds the trace
  // after the two files have moved.
  constexpr double kWavePixels = 880;
  const double zoom = std::log2(std::max(1.0, static_cast<double>(to - from) * 200 / kWavePixels));
  std::string text = fmt::format(
      "{}\n[dumpfile] \"{}\"\n[savefile] \"{}\"\n[timestart] {}\n[size] 1400 700\n*{:.6f} -1\n"
      "[sst_width] 220\n[signals_width] 230\n[sst_expanded] 1\n",
      kSignature, escape_control_characters(std::filesystem::absolute(trace).string()),
      escape_control_characters(path.string()), from, -zoom);
  std::string_view scope;
  for (const Probe& probe : probes) {
    if (probe.view == Probe::View::kHidden) continue;
    if (scope.empty()) text += fmt::format("[treeopen] {}.\n", probe.scope);
    if (probe.scope != scope) text += fmt::format("@200\n-{}\n", probe.scope);
    scope = probe.scope;
    const char* const flags = probe.width == 1                  ? "28"    // binary
                              : probe.view == Probe::View::kHex ? "22"    // hexadecimal
                                                                : "420";  // signed decimal
    text += fmt::format("@{}\n{}.{}{}\n", flags, probe.scope, probe.name, format_bit_range(probe));
  }
  write_output_file(path, text);
}

}  // namespace pulsesim::logic
