#!/usr/bin/env bash
# Usage: build.sh TARGET...
# Configures $BUILD if it has to, with $CMAKE_FLAGS, and builds the targets.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${BUILD:-build}
read -r -a flags <<<"${CMAKE_FLAGS:-}"

if ! command -v cmake >/dev/null || ! command -v "${CXX:-c++}" >/dev/null; then
  echo "pulsesim needs GCC 16 and CMake 4.4 on the PATH: see docs/install.md" >&2
  exit 1
fi

# The test libraries are looked for only once a test is required.
if [[ $* != pulsesim && $* != manual_page ]] && ! grep -qs '^PULSESIM_TESTS:BOOL=ON' "$build/CMakeCache.txt"; then
  flags+=(-DPULSESIM_TESTS=ON)
elif [[ ! -f $build/build.ninja ]]; then
  flags+=(-DPULSESIM_TESTS=OFF)
fi
if ((${#flags[@]} > 0)); then
  cmake -S . -B "$build" -G Ninja --log-level=WARNING "${flags[@]}" >&2
fi
cmake --build "$build" -j "${JOBS:-$(nproc)}" --target "$@" >&2
