#!/usr/bin/env bash
# Usage: bench_designs.sh [SWEEP OPTION...]
# Compares `pulsesim sweep`, as a whole process on one AVX2 core with its netlist cached, with a bare
# Verilator loop that applies the same kind of stimulus and sums the same outputs. Without options
# it measures the project's own designs. Each side runs for about $DURATION (2) CPU seconds, $RUNS
# (3) times in turn, and the best run counts. Give one point, and leave out --trials.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
pulsesim=${PULSESIM:-$root/build/pulsesim}
export PULSESIM_ISA=${PULSESIM_ISA:-avx2}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
include=$(verilator --getenv VERILATOR_ROOT)/include
compile=("${CXX:-g++}" -std=c++17 -O3 -march=native -w -pthread -I"$include" -I"$include/vltstd")

# Reads the JSON of a sweep, and prints a main program whose argument is a cycle count.
write_loop() {
  jq -r '
    .design as $design | .points[0] as $point |
    def set_resets(active): $design.resets | to_entries[] |
      "  top.\(.key) = \(if active then .value else 1 - .value end);";
    def set_clock(level): if $design.clock then "top.\($design.clock) = \(level); top.eval();"
      elif level == 0 then "top.eval();" else "" end;
    def set_inputs(kind): $design.inputs | to_entries[] | select(.value.kind == kind) |
      "    set_\(kind)<\(.value.width)>(top.\(.key), \($point.inputs[.key] // 0));";
    "#include <cstdio>
#include \"Vtop.h\"
static uint64_t state = 88172645463325252;
static inline uint64_t draw() {  // wyrand
  const __uint128_t product = __uint128_t(state += 0xa0761d6478bd642f) * (state ^ 0xe7037ed1a0b428db);
  return product >> 64 ^ product;
}
template <int W, class T> void set_value(T& port, int64_t value) { port = value & ~0ULL >> (64 - W); }
template <int W, class T> void set_random(T& port, int) { set_value<W>(port, draw()); }
template <int W, class T> void set_stream(T& port, double density) {
  port = 0;
  for (int bit = 0; bit < W; ++bit) port |= T(uint32_t(draw()) < uint64_t(density * 0x1p32)) << bit;
}
int main(int, char** argv) {
  VerilatedContext context;
  context.threads(1);
  Vtop top(&context);
  uint64_t sums[\($point.outputs | length)] = {};",
    set_inputs("value"), set_resets(true), set_clock(0, 1, 0, 1), set_resets(false),
    "  for (uint64_t cycle = std::stoull(argv[1]); cycle > 0; --cycle) {",
    set_inputs("stream"), set_inputs("random"), set_clock(0),
    ($point.outputs | keys | to_entries[] | "    sums[\(.key)] += top.\(.value);"),
    set_clock(1), "  }\n  for (uint64_t sum : sums) std::printf(\"%lu\\n\", sum);\n}"'
}

# build_loop OPTION... builds $work/loop for the design of $work/sweep.json.
build_loop() {
  local arguments=()
  while (($#)); do
    case $1 in
      --rtl) arguments+=("$2" "-I$(dirname "$2")") && shift ;;
      -[IDG]) arguments+=("$1$2") && shift ;;
      -[IDG]?*) arguments+=("$1") ;;
    esac
    shift
  done
  local top directory
  top=$(jq -r .design.top "$work/sweep.json")
  [[ ${arguments[*]} == *v\ -I* ]] || arguments+=("$top.v")
  for directory in "$root"/rtl/*/; do arguments+=(-y "$directory"); done
  rm -rf "$work/model"
  verilator --cc -O3 --x-assign fast --x-initial fast --noassert --no-timing -DSYNTHESIS \
    -Wno-fatal -Wno-lint -Wno-style -Wno-UNOPTFLAT --prefix Vtop --top-module "$top" \
    --Mdir "$work/model" "${arguments[@]}"
  { cat "$work"/model/*.cpp && write_loop <"$work/sweep.json"; } >"$work/loop.cpp"
  "${compile[@]}" -I"$work/model" "$work/loop.cpp" "$runtime" -o "$work/loop"
}

# Prints the CPU seconds of a command.
measure_seconds() {
  local TIMEFORMAT='%3U %3S'
  { time "$@" >/dev/null 2>&1; } 2>&1 | awk '{ print $1 + $2 }'
}

# calibrate COUNT COMMAND... prints the last argument with which the command takes $DURATION.
calibrate() {
  local count=$1 seconds
  shift
  while seconds=$(measure_seconds "$@" "$count") && jq -e -n "$seconds < 0.25" >/dev/null; do
    count=$((count * 4))
  done
  jq -n "$count * ${DURATION:-2} / $seconds / 256 | ceil * 256"
}

compare_design() {
  local sweep=("$pulsesim" sweep "$@" --threads 1 --json --trials) run ours=() theirs=()
  "${sweep[@]}" 1 >"$work/sweep.json"
  build_loop "$@"
  local trial_count cycle_count
  trial_count=$(calibrate 256 "${sweep[@]}")
  cycle_count=$(calibrate 16384 "$work/loop")
  for ((run = 0; run < ${RUNS:-3}; ++run)); do
    ours+=("$(measure_seconds "${sweep[@]}" "$trial_count")")
    theirs+=("$(measure_seconds "$work/loop" "$cycle_count")")
  done
  local IFS=,
  jq -r "(.cycles * (.points | length) * $trial_count / ([${ours[*]}] | min) / 1e6) as \$ours |
    ($cycle_count / ([${theirs[*]}] | min) / 1e6) as \$theirs |
    [.design.top, .design.gates, .design.flip_flops, \$theirs, \$ours, \$ours / \$theirs] | @tsv" \
    "$work/sweep.json" | awk '{ printf "%-18s%8d%12d%16.2f%12.0f%8.0fx\n", $1, $2, $3, $4, $5, $6 }'
}

# $VERILATED_RUNTIME names an object file that is kept between calls.
runtime=${VERILATED_RUNTIME:-$work/runtime.o}
[[ -f $runtime ]] || printf '#include "%s"\n' verilated.cpp verilated_threads.cpp |
  "${compile[@]}" -x c++ -c - -o "$runtime"

printf '%-18s%8s%12s%16s%12s%9s\n' design gates flip-flops "verilator, M/s" "sweep, M/s" ratio
if (($#)); then
  compare_design "$@"
  exit
fi
examples=$root/examples/designs
compare_design --rtl "$examples/stanh.v" --stream x=0.6
compare_design --rtl "$examples/sobol_encoder.v" --value a=77 --value b=201
compare_design --rtl "$examples/divider.v" --stream dividend=0.3 --stream divisor=0.7 \
  --correlate dividend,divisor
compare_design --top pn_addie --stream a_i=0.3 --random random_i
compare_design --top pn_chip --random '*'
