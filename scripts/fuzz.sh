#!/usr/bin/env bash
# Usage: [FUZZ_SECONDS=600] fuzz.sh [wdl|nnl|para] [FILE...]
# Runs libFuzzer on a language's front end, with the address and undefined-behaviour sanitizers. The
# default is wdl. The corpus grows from run to run. With files, such as a saved crash, it runs only
# those.
set -euo pipefail
language=wdl
if [[ ${1:-} =~ ^(wdl|nnl|para)$ ]]; then
  language=$1
  shift
fi
files=()
for file in "$@"; do files+=("$(realpath "$file")"); done
cd "$(dirname "$0")/.."
build=${BUILD:-build}/fuzz
test_directory=$(find tb -type d -name "$language")
fuzzer=$build/$test_directory/${language}_fuzzer

CC=clang-22 CXX=clang++-22 BUILD=$build \
  CXXFLAGS="--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")" \
  CMAKE_FLAGS="${CMAKE_FLAGS:-} -DPULSESIM_SANITIZE=fuzzer-no-link,address,undefined" \
  scripts/build.sh "${language}_fuzzer"
if (($# > 0)); then exec "$fuzzer" "${files[@]}"; fi

mkdir -p "$build/corpus/$language"
exec "$fuzzer" -max_total_time="${FUZZ_SECONDS:-600}" -max_len=4096 -timeout=10 \
  -dict="$test_directory/$language.dict" -artifact_prefix="$build/" -verbosity=0 -print_funcs=0 \
  -print_final_stats=1 "$build/corpus/$language" "examples/$language"
