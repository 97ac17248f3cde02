// Progress of long work, on standard error.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace pulsesim::inline support {

/// Shows the completed fraction and the remaining time, on a terminal, once the work has taken a
/// second. The line is erased at the end. Any thread may call advance().
class Progress {
 public:
  Progress(std::string label, double total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Adds finished work, in the total's unit. Throws Interrupted after Ctrl-C.
  void advance(double work);

  [[nodiscard]] double get_elapsed_seconds() const;

 private:
  std::string label_;
  double total_;
  bool is_terminal_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  double completed_ = 0;
  double last_update_seconds_ = 0;
};

}  // namespace pulsesim::inline support
