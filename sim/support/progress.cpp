#include "sim/support/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "sim/support/error.h"

namespace pulsesim::inline support {

Progress::Progress(std::string label, double total)
    : label_(std::move(label)), total_(total), is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (last_update_seconds_ > 0) std::fputs("\r\033[K", stderr);
}

void Progress::advance(double work) {
  throw_if_interrupted();
  if (!is_terminal_) return;
  const std::lock_guard lock(mutex_);
  completed_ += work;
  const double now = get_elapsed_seconds();
  if (now < 1 || now < last_update_seconds_ + 0.2 || completed_ <= 0) return;
  last_update_seconds_ = now;
  const double fraction = std::min(completed_ / total_, 1.0);
  const long long remaining = std::llround(std::min(now * (1 - fraction) / fraction, 1e15));
  // fputs, unlike fmt::print, does not throw when the terminal has gone.
  std::fputs(fmt::format("\r{}: {:.0f}%, {}:{:02}:{:02} left\033[K", label_, 100 * fraction,
                         remaining / 3600, remaining / 60 % 60, remaining % 60)
                 .c_str(),
             stderr);
}

double Progress::get_elapsed_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace pulsesim::inline support
