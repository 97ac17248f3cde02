#!/usr/bin/env bash
# Usage: lint.sh [--format]
# Lints all code, tests too, or formats the C++. clang-tidy needs a finished build in $BUILD.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${BUILD:-build}

find_sources() { find .ci benchmarks rtl scripts sim tb tools -name "$1" | sort; }
run_parallel() { xargs -P "${JOBS:-$(nproc)}" -d '\n' -n 1 "$@"; }

mapfile -t cpp < <(find_sources '*.cpp' && find_sources '*.h')
if [[ ${1:-} == --format ]]; then exec clang-format-22 -i "${cpp[@]}"; fi

echo "Verilator"
directories=()
for directory in rtl/*/ benchmarks sim/neuron/verilated; do directories+=(-y "$directory"); done
find_sources '*.v' | run_parallel verilator --lint-only -Wall --timing --default-language 1364-2005 \
  "${directories[@]}"

echo "clang-format"
clang-format-22 --dry-run --Werror "${cpp[@]}"

echo "layers"
scripts/check_layers.sh

echo "shellcheck"
find_sources '*.sh' | xargs -d '\n' shellcheck -x .ci/run

# It reads each library as one file, as the compiler does, and with GCC's standard library.
# Generated code is left out.
echo "clang-tidy"
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" |
  grep -v -e '\.generated\.cpp$' -e '\.pb\.cc$' -e '/verilator/include/' | sort -u |
  run_parallel clang-tidy-22 --quiet -p "$build" --config-file=.clang-tidy \
    --extra-arg="--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")" \
    --removed-arg=-fvect-cost-model=dynamic \
    --extra-arg=-fno-caret-diagnostics --header-filter="^$PWD/(benchmarks|sim|tb|tools)/"
