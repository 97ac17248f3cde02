#include "sim/logic/trace/recorder.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace pulsesim::logic {
namespace {

std::string get_environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// A test program has no command-line layer that could print this.
void print_recorder_warning(std::string_view message) {
  std::fprintf(stderr, "pulsesim: %s\n", std::string(message).c_str());
}

}  // namespace

bool Recorder::is_requested() { return !get_environment_variable("PULSESIM_WAVES").empty(); }

Recorder::Recorder(std::vector<Probe> probes, const void* clock)
    : clock_(static_cast<const std::uint8_t*>(clock)) {
  static std::atomic<int> recorder_count{0};
  std::filesystem::path path = get_environment_variable("PULSESIM_WAVES");
  if (const int number = ++recorder_count; number > 1) {
    path.replace_filename(path.stem().string() + '-' + std::to_string(number) +
                          path.extension().string());
  }
  if (const std::string text = get_environment_variable("PULSESIM_WAVES_WINDOW"); !text.empty()) {
    window_ = parse_window(text);
  }
  TraceRequest request;
  request.path = path;
  request.warn = print_recorder_warning;
  file_ = std::make_unique<TraceFile>(request, std::move(probes),
                                      "they stop here; set PULSESIM_WAVES_WINDOW=FROM:TO");
  catch_interrupts();
}

Recorder::~Recorder() { stop(); }

void Recorder::sample() {
  throw_if_interrupted();
  if (!file_) return;
  // An edge moves to the next half clock. Whatever else changes follows it by a nanosecond.
  constexpr std::uint64_t kHalf = kTraceClockNs / 2;
  const bool edge = clock_ == nullptr || (*clock_ != 0) != level_;
  time_ = edge ? (time_ / kHalf + 1) * kHalf : time_ + 1;
  level_ = clock_ != nullptr && *clock_ != 0;
  if (edge && !level_) ++cycle_count_;
  try {
    if (window_.contains(cycle_count_)) file_->sample(time_);
    if (cycle_count_ >= window_.to) stop();
  } catch (const TraceTooLargeError& error) {
    print_recorder_warning(error.what());
    stop();
  }
}

void Recorder::stop() {
  try {
    if (file_) file_->finish();
  } catch (const std::exception& error) {
    print_recorder_warning(error.what());
  }
  file_.reset();
}

}  // namespace pulsesim::logic
