#include "sim/logic/wdl/trace.h"

#include <algorithm>
#include <utility>

#include "sim/support/text.h"

namespace pulsesim::wdl {

Trace::Trace(const logic::TraceRequest& request, const std::string& scope, const Program& program,
             Session& session, const std::string& clock, const std::string& size_hint)
    : interpreter_(session.interpreter),
      clock_(session.dut.find(clock)),
      window_(request.window.value_or(logic::Window{})),
      file_(request, make_probes(request, scope, program, session), size_hint) {}

std::vector<logic::Probe> Trace::make_probes(const logic::TraceRequest& request,
                                             const std::string& scope, const Program& program,
                                             Session& session) {
  std::vector<logic::Probe> all;
  for (const DeclaredPin& declared : program.pins) {
    const BitSlice& slice = declared.slice;
    const PinValue* level = &session.interpreter.pins()[slice.pin].observed;
    if (slice.width < declared.pin.width) {
      level = &slice_probes_.emplace_back(SliceProbe{level, slice}).bits;
    }
    all.push_back({scope, logic::sanitize_trace_name(declared.name), slice.width, slice.lowest,
                   level->words.data(), logic::Probe::View::kHex});
  }
  if (!request.inner && !all.empty()) return all;
  for (logic::Probe& probe : session.dut.get_probes(scope + ".rtl")) {
    probe.name = logic::sanitize_trace_name(probe.name);
    if (!program.pins.empty()) probe.view = logic::Probe::View::kHidden;
    all.push_back(std::move(probe));
  }
  return all;
}

void Trace::sample() {
  if (window_.contains(clock_count_)) {
    for (SliceProbe& probe : slice_probes_) {
      for (int bit = 0; bit < probe.slice.width; bit += 64) {
        probe.bits.words[bit / 64] =
            probe.whole->get(probe.slice.offset + bit, std::min(probe.slice.width - bit, 64));
      }
    }
    window_reached_ = true;
    file_.sample(interpreter_.time(), interpreter_.period());
  }
  const bool was_high = std::exchange(clock_level_, clock_ != nullptr && clock_->get() != 0);
  if (clock_ == nullptr || (clock_level_ && !was_high)) ++clock_count_;
}

void Trace::finish() {
  if (!window_reached_ && window_.from > 0) {
    throw InputError("the window starts after the stimulus, which has " +
                     format_grouped(clock_count_) + " clocks");
  }
  file_.finish();
}

}  // namespace pulsesim::wdl
