// The one owner of a VerilatedContext, which leaves the program's own context alone.
#pragma once

#include <verilated.h>

#include <mutex>
#include <optional>

namespace pulsesim::logic {

/// A private, single-threaded context. Verilator's constructors make their context the current one,
/// for the thread and for the process, and its destructors use whichever is current. So construct,
/// first evaluate and destroy each model inside run_as_current().
class VerilatorContext {
 public:
  VerilatorContext() {
    const CurrentContextGuard guard;
    context_.emplace().threads(1);
  }
  ~VerilatorContext() {
    const CurrentContextGuard guard;
    context_.reset();
  }
  VerilatorContext(const VerilatorContext&) = delete;
  VerilatorContext& operator=(const VerilatorContext&) = delete;

  VerilatedContext& get() { return *context_; }

  /// Calls `action` with this context current, and then restores the previous one.
  template <class Action>
  void run_as_current(const Action& action) {
    const CurrentContextGuard guard;
    Verilated::threadContextp(&*context_);
    action();
  }

 private:
  class CurrentContextGuard {
   public:
    CurrentContextGuard() = default;
    ~CurrentContextGuard() {
      Verilated::threadContextp(thread_context_);
      Verilated::lastContextp(process_context_);
    }
    CurrentContextGuard(const CurrentContextGuard&) = delete;
    CurrentContextGuard& operator=(const CurrentContextGuard&) = delete;

   private:
    static inline std::mutex mutex_;  // Verilator does not lock the process-wide pointer

    std::scoped_lock<std::mutex> lock_{mutex_};
    VerilatedContext* process_context_ = Verilated::lastContextp();
    VerilatedContext* thread_context_ = Verilated::threadContextp();
  };

  std::optional<VerilatedContext> context_;
};

}  // namespace pulsesim::logic
