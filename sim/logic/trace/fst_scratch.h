// Replacements for two C library functions, which the build substitutes in GTKWave's fstapi.c. That
// code maps scratch files without checking that it could write them, so a full disk would end in
// SIGBUS.
#pragma once

#include <sys/types.h>

#include <cstdio>

extern "C" {

/// Instead of tmpfile(): a file in memory.
std::FILE* pulsesim_open_scratch_file();

/// Instead of mmap(): a private copy of the file, padded with zeros if the file is too short.
void* pulsesim_map_scratch_file(void* address, std::size_t size, int protection, int flags,
                                int descriptor, off_t offset);
}

namespace pulsesim::logic {

/// How many scratch files have been too short. A trace is corrupt if this grew while it was open.
[[nodiscard]] int get_truncated_scratch_file_count();

}  // namespace pulsesim::logic
