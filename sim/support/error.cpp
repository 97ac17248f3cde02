#include "sim/support/error.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace pulsesim::inline support {
namespace {

std::atomic<int> interrupt_signal{0};

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int number) {
    int none = 0;
    interrupt_signal.compare_exchange_strong(none, number);
  };
  for (const int number : {SIGINT, SIGTERM, SIGPIPE}) sigaction(number, &action, nullptr);
  struct sigaction inherited{};
  sigaction(SIGHUP, nullptr, &inherited);
  if (inherited.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // respects nohup
  // A write past the file size limit then fails like one to a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

int get_interrupt_signal() { return interrupt_signal.load(std::memory_order_relaxed); }

void throw_if_interrupted() {
  if (get_interrupt_signal() != 0) throw Interrupted();
}

}  // namespace pulsesim::inline support
