#include "sim/logic/trace/fst_scratch.h"

#include <sys/mman.h>
#include <unistd.h>

#include <atomic>

namespace {

std::atomic<int> truncated_file_count{0};

}  // namespace

std::FILE* pulsesim_open_scratch_file() { return fdopen(memfd_create("fst", MFD_CLOEXEC), "w+b"); }

void* pulsesim_map_scratch_file(void* address, std::size_t size, int protection, int /*flags*/,
                                int descriptor, off_t offset) {
  void* const copy = mmap(address, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (copy == MAP_FAILED || pread(descriptor, copy, size, offset) != static_cast<ssize_t>(size)) {
    ++truncated_file_count;
  }
  return copy;
}

int pulsesim::logic::get_truncated_scratch_file_count() { return truncated_file_count; }
