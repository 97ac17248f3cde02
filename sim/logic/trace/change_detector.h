// Finds the probes that have changed since the last sample.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "sim/logic/trace/format.h"

namespace pulsesim::logic {

class ChangeDetector {
 public:
  /// Probes are indexed from 0 as they are added.
  void add_probe(const Probe& probe) {
    if (probe.width == 1) return add_signal(bit_signals_, probe);
    if (probe.width <= 8) return add_signal(byte_signals_, probe);
    if (probe.width <= 16) return add_signal(short_signals_, probe);
    if (probe.width <= 32) return add_signal(word_signals_, probe);
    if (probe.width <= 64) return add_signal(long_signals_, probe);
    wide_signals_.push_back(
        {probe.data, signal_count_++, probe.width, std::string((probe.width + 7) / 8, 0)});
  }

  /// Gives the format each new value or, with `emit_all`, every value.
  void emit_changes(TraceFormat& format, bool emit_all) {
    emit_changes(bit_signals_, format, emit_all);
    emit_changes(byte_signals_, format, emit_all);
    emit_changes(short_signals_, format, emit_all);
    emit_changes(word_signals_, format, emit_all);
    emit_changes(long_signals_, format, emit_all);
    for (WatchedSignal<std::string>& signal : wide_signals_) {
      if (!emit_all &&
          std::memcmp(signal.last_value.data(), signal.data, signal.last_value.size()) == 0)
        continue;
      std::memcpy(signal.last_value.data(), signal.data, signal.last_value.size());
      format.emit_change(signal.index, signal.data, signal.width);
    }
  }

 private:
  template <class Value>
  struct WatchedSignal {
    const void* data;
    std::uint32_t index;
    int width;
    Value last_value;
  };

  template <class Value>
  void add_signal(std::vector<WatchedSignal<Value>>& signals, const Probe& probe) {
    signals.push_back({probe.data, signal_count_++, probe.width, 0});
    changed_.resize(signal_count_);
  }

  /// Random streams change unpredictably, so the first pass lists the changes without a branch.
  template <class Value>
  void emit_changes(std::vector<WatchedSignal<Value>>& signals, TraceFormat& format,
                    bool emit_all) {
    const void** const first = changed_.data();
    const void** end = first;
    for (WatchedSignal<Value>& signal : signals) {
      Value value;
      std::memcpy(&value, signal.data, sizeof value);
      *end = &signal;
      end += static_cast<int>(value != signal.last_value) | static_cast<int>(emit_all);
      signal.last_value = value;
    }
    for (const void** entry = first; entry != end; ++entry) {
      const auto& signal = *static_cast<const WatchedSignal<Value>*>(*entry);
      format.emit_change(signal.index, &signal.last_value, signal.width);
    }
  }

  // Single bits have a list of their own, so that a format's branch on the width is predictable.
  std::vector<WatchedSignal<std::uint8_t>> bit_signals_;
  std::vector<WatchedSignal<std::uint8_t>> byte_signals_;
  std::vector<WatchedSignal<std::uint16_t>> short_signals_;
  std::vector<WatchedSignal<std::uint32_t>> word_signals_;
  std::vector<WatchedSignal<std::uint64_t>> long_signals_;
  std::vector<WatchedSignal<std::string>> wide_signals_;
  std::vector<const void*> changed_;
  std::uint32_t signal_count_ = 0;
};

}  // namespace pulsesim::logic
