#!/usr/bin/env bash
# Usage: coverage.sh
# Builds the RTL's tests with Verilator's line and toggle counters, in $BUILD/coverage, and runs
# them. It fails unless every line and 98% of the toggles outside tb/rtl/modules/uncovered.txt are covered.
set -euo pipefail
cd "$(dirname "$0")/.."
export BUILD=${BUILD:-build}/coverage
counts=$(realpath -m "$BUILD/counts")

cmake -S . -B "$BUILD" -G Ninja --log-level=WARNING -DPULSESIM_TESTS=ON \
  "-DPULSESIM_COVERAGE=$counts" >&2
scripts/build.sh rtl_test chip_test blocks_test
rm -rf "$counts" && mkdir "$counts"

# A tenth of the lockstep is enough here, and the counters slow it several times.
export PULSESIM_EPISODES=10 GTEST_FILTER='-Table66.*:Lockstep.*InSystemc:Lockstep.Names*'
printf '%s\0' "$BUILD"/tb/{neuron/chip/chip,rtl/blocks/blocks,rtl/modules/rtl}_test |
  xargs -0 -P "${JOBS:-$(nproc)}" -I {} env {} --gtest_brief=1 >&2

find "$counts" -name '*.dat' -exec cat {} + |
  awk -v files="$(echo rtl/*/*.v)" -v missed="$BUILD/missed.txt" -f scripts/coverage.awk \
    tb/rtl/modules/uncovered.txt -
