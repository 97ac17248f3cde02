// The three ways in which a command ends early. Each has its own exit status.
#pragma once

#include <stdexcept>
#include <string>

namespace pulsesim::inline support {

/// Bad usage or bad input (exit status 2). The message names the location and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A check or an expectation failed (exit status 1).
class CheckFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A signal asked the program to stop (exit status 130).
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

/// From now on SIGINT, SIGTERM, SIGHUP and SIGPIPE only set a flag, so that the stack can unwind.
void catch_interrupts();

/// The first of those signals that arrived, or 0.
[[nodiscard]] int get_interrupt_signal();

/// Throws Interrupted if that flag is set. Every long loop calls this, or Progress::advance.
void throw_if_interrupted();

}  // namespace pulsesim::inline support
