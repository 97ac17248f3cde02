#!/usr/bin/env bash
# Usage: bench.sh [SECTION...]
# Times whole processes side by side, and prints the figures of docs/performance.md. Run it on an
# idle machine. The sections are those below; `targets` stands for the first six, which take about
# two minutes. The default is all of them.
#   board layers single loops faults commands
#   scaling engines search designs simulators paths kernels plot
# Environment: BUILD (build), RUNS (3) rounds of which the best counts, SEED (1) for the random
# networks, SHAPES (40) for `search`, and CLOCK=cpu to use processor time on a busy machine.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
cd "${BUILD:-build}/benchmarks"
PATH=$PWD:$PWD/..:$PATH
export SYSTEMC_DISABLE_COPYRIGHT_MESSAGE=1
cp "$root/examples/encoder424.toml" board.toml
cp "$root"/examples/{spirals.csv,learn838.csv,learn838.toml} "$root/benchmarks/long.wdl" .
run="pulsesim run --json --threads"

calculate() { awk "BEGIN { printf \"%.6g\", $1 }"; }
print_row() { printf '%-66s %14s %12s %10s %10s\n' "$1" "${2:-}" "${3:-}" "${4:-}" "${5:-}"; }
format_number() { awk "BEGIN { x = $1; printf (x < 100 ? \"%.3g\" : \"%.0f\"), x }"; }
format_ratio() { echo "$(format_number "$1 / $2")x"; }
format_millions() { format_number "$1 / 1e6"; }

# time_commands COMMAND... runs them in turn, round after round, so that a slow phase of the machine
# affects all alike. It sets `best` to their least times, and leaves the k-th's output in outK.txt.
time_commands() {
  local round k commands=("$@")
  best=()
  for ((round = 0; round < ${RUNS:-3}; round++)); do
    for k in "${!commands[@]}"; do
      hyperfine -N --style none --runs 1 --output "./out$k.txt" --export-csv time.csv \
        "${commands[k]}" 2>hyperfine.log || { cat hyperfine.log >&2 && return 1; }
      best[k]=$(awk -F, -v best="${best[k]:-1e9}" -v clock="${CLOCK:-}" 'NR == 2 {
        time = clock == "cpu" ? $(NF - 3) + $(NF - 2) : $(NF - 1)
        print time < best + 0 ? time : best }' time.csv)
    done
  done
}

# get_rate K prints the chip clocks a second, warm-up included, of the K-th command that was timed.
get_rate() {
  head -1 "out$1.txt" | sed 's/,$/}/' |
    jq ".chip_clocks * .latency_clocks / (.latency_clocks - .warmup_clocks) / ${best[$1]}"
}

supports_isa() { PULSESIM_ISA=$1 pulsesim run board.toml --samples 1 &>/dev/null; }
if [[ -z ${PULSESIM_ISA:-} ]] && supports_isa avx2; then export PULSESIM_ISA=avx2; fi

print_run_header() { print_row "$1 (${PULSESIM_ISA:-})" "Verilator, M/s" "ours, s" ratio "2 threads"; }

# compare_run TITLE CHIP ARGUMENTS sets `ratio` to the rate of `run` over the bare Verilator loop's.
compare_run() {
  local clock_count=${BASELINE_CLOCKS:-3000000} baseline commands scaling=""
  commands=("baseline_$2 $clock_count" "$run 1 $3")
  if [[ -z ${CLOCK:-}${ONE_THREAD:-} ]]; then commands+=("$run 2 $3"); fi
  time_commands "${commands[@]}"
  baseline=$(calculate "$clock_count / ${best[0]}")
  ratio=$(calculate "$(get_rate 1) / $baseline")
  if [[ -v best[2] ]]; then scaling=$(format_ratio "${best[1]}" "${best[2]}"); fi
  print_row "$1" "$(format_millions "$baseline")" "$(format_number "${best[1]}")" \
    "$(format_number "$ratio")x" "$scaling"
}

# compare_shape CHIP CHIP_COUNT WIDTH WINDOW PATTERN_COUNT SAMPLE_COUNT; a WIDTH of 0 makes loops.
compare_shape() {
  local shape="$((($2 + $3 - 1) / ($3 > 0 ? $3 : 1))) layers" window=""
  if (($3 == 0)); then shape=loops; fi
  if [[ $1 != 1995 ]]; then window=" window $4,"; fi
  make_workload work "$1" "$2" "$3" "$4" "$5" "${SEED:-1}"
  title="$2 $1 in $shape,$window $5 patterns, $6 samples"
  compare_run "$title" "$1" "work.toml --inputs work.csv --samples $6"
}

bench_board() {
  print_run_header "the 4-2-4 board"
  compare_run "4 patterns, 2e8 samples" 1995 "board.toml --samples 2e8"
}

bench_layers() {
  print_run_header "layers, many patterns"
  compare_shape plus 500 125 256 1000 4096
  compare_shape plus 2000 500 256 1000 4096
}

bench_single() {
  print_run_header "layers, one pattern"
  compare_shape plus 500 125 256 1 4096
  compare_shape plus 2000 500 256 1 4096
}

bench_loops() {
  print_run_header "loops, one pattern"
  compare_shape plus 10 0 256 1 1000000
  compare_shape plus 24 0 256 1 1000000
  compare_shape plus 100 0 256 1 300000
}

# time_subcommand TITLE ARGUMENTS
time_subcommand() {
  RUNS=1 time_commands "pulsesim $2 --threads "{1,2}
  print_row "$1" "" "$(format_number "${best[0]}")" "" "$(format_ratio "${best[@]}")"
}

bench_faults() {
  print_row "faults, default options" "" "ours, s" "" "2 threads"
  time_subcommand "the 4-2-4 board" "faults board.toml"
  pulsesim train --data spirals.csv --label arm --hidden 16 --out classifier.toml &>/dev/null
  time_subcommand "a classifier of $(grep -c '^\[\[neuron' classifier.toml) chips, 600 rows" \
    "faults classifier.toml --inputs spirals.csv"
}

# compare_pair TITLE BASELINE_COMMAND OUR_COMMAND
compare_pair() {
  time_commands "$2" "$3"
  print_row "$1" "$(format_number "${best[0]}")" "$(format_number "${best[1]}")" \
    "$(format_ratio "${best[@]}")"
}

bench_commands() {
  print_row "other commands" "baseline, s" "ours, s" ratio "2 threads"
  time_subcommand "learn 8-3-8, rule P" \
    "learn learn838.toml --data learn838.csv --rule p --out learned.toml"
  make_workload work plus 24 0 256 1 "${SEED:-1}"
  local counting="$run 1 work.toml --inputs work.csv --samples 1e6"
  compare_pair "a trace of 1,000 clocks from clock 1e7 of loops, against counting" "$counting" \
    "$counting --pattern 1 --vcd ours.vcd --window 1e7:+1000"
  compare_pair "systemc, against six verilator --sc models" "baseline_systemc 640000" \
    "$run 1 board.toml --engine systemc --samples 2000"
  rm ours.vcd
}

bench_scaling() {
  print_run_header "ten times the size"
  local -x RUNS=1
  compare_shape plus 20000 5000 256 1000 4096
  compare_shape plus 500 125 256 10000 4096
  compare_shape plus 500 125 256 1000 40960
  compare_shape plus 20000 5000 256 1 4096
  compare_shape plus 1000 0 256 1 300000
  compare_shape plus 200 1 16 1 4096
  compare_shape plus 2000 1 16 1 4096
  compare_shape 1995 100 25 4 5000 30000
  compare_shape 1995 100 25 4 1 20000000
}

# compare_engines TITLE ARGUMENTS
compare_engines() { compare_pair "$1" "$run 1 $2 --engine verilator" "$run 1 $2"; }

bench_engines() {
  print_row "short runs, against the verilator engine" "verilator, s" "lanes, s" ratio
  RUNS=30 compare_engines "the 4-2-4 board, one sample" "board.toml --samples 1"
  make_workload work 1995 2000 1 4 1 "${SEED:-1}"
  compare_engines "a multiplexed chain of 2,000, one sample" \
    "work.toml --inputs work.csv --mode multiplexed --samples 1"
  compare_engines "the same, 100 samples" "work.toml --inputs work.csv --mode multiplexed --samples 100"
}

# Each shape's sample count is raised until Verilator would need 1e9 chip clocks, about two minutes.
# Shapes of over 1e11 are drawn again, which bounds the time of the search.
bench_search() {
  print_run_header "random shapes"
  local -x RUNS=1 ONE_THREAD=1 BASELINE_CLOCKS=1000000
  local shape lowest_ratio=1e99 lowest_title=""
  while read -ra shape; do
    compare_shape "${shape[@]}"
    if (($(calculate "($ratio < $lowest_ratio)"))); then lowest_ratio=$ratio lowest_title=$title; fi
  done < <(awk -v seed="${SEED:-1}" -v count="${SHAPES:-40}" '
    function draw(limit) { return int(exp(rand() * log(limit))) }
    BEGIN {
      for (srand(seed); count > 0;) {
        is_plus = rand() < 0.7
        chips = draw(3000)
        width = rand() < 0.3 ? 0 : draw(chips + 1)
        window = is_plus ? 2 ^ int(2 + rand() * 11) : 4
        patterns = rand() < 0.4 ? 1 : draw(3000)
        clocks = chips * patterns * (is_plus ? 12 : 80)
        samples = draw(100000)
        if (samples * clocks < 1e9) samples = int(1e9 / clocks)
        if (clocks * (samples + 2 * window * chips / (width > 0 ? width : 1)) > 1e11) continue
        print is_plus ? "plus" : 1995, chips, width, window, patterns, samples
        count--
      }
    }')
  print_row "lowest: $lowest_title" "" "" "$(format_number "$lowest_ratio")x"
}

bench_designs() { PULSESIM=$PWD/../pulsesim "$root/scripts/bench_designs.sh"; }

# compare_simulator TITLE COMMAND_PREFIX CLOCK_COUNT
compare_simulator() {
  time_commands "$2$3" "$run 1 board.toml --samples 2e8"
  local baseline
  baseline=$(calculate "$3 / ${best[0]}")
  print_row "$1" "$(format_millions "$baseline")" "$(format_millions "$(get_rate 1)")" \
    "$(format_ratio "$(get_rate 1)" "$baseline")"
}

bench_simulators() {
  local count
  count=$(baseline_1995 20000)
  if [[ $(baseline_cxxrtl 20000) != "$count" ||
    $(vvp baseline_icarus.vvp +clocks=20000) != "$count" ]]; then
    echo "The baseline simulators' counts differ" >&2
    return 1
  fi
  print_row "other simulators, against the 4-2-4 board" "baseline, M/s" "ours, M/s" ratio
  compare_simulator "CXXRTL -O3 -march=native" "baseline_cxxrtl " 1500000
  compare_simulator "Icarus Verilog" "vvp baseline_icarus.vvp +clocks=" 10000
}

bench_paths() {
  print_row "other paths" "baseline, s" "ours, s" ratio
  pulsesim wdl long.wdl --part neur --testbench long.v &>/dev/null
  iverilog -o long.vvp long.v "$root"/rtl/*/*.v -s testbench
  RUNS=1 compare_pair "WDL replay, 200,000 clocks, against Icarus" "vvp long.vvp" \
    "pulsesim wdl long.wdl --part neur"
  compare_pair "the same with every signal in a VCD, against Verilator" \
    "baseline_tracing 200000 baseline.vcd" "pulsesim wdl long.wdl --part neur --inner --vcd ours.vcd"
  make_workload work 1995 1 1 4 1000000 1
  echo "{ for (i = 1; i <= NF; i++) sum += \$i }" >sum.awk
  compare_pair "a CSV of 112 MB, read and run, against awk's sum of it" "awk -F, -f sum.awk work.csv" \
    "pulsesim run work.toml --inputs work.csv --samples 1 --threads 1"
  rm baseline.vcd ours.vcd work.csv
}

bench_kernels() { kernel_rates; }

measure_rates() {
  local isa engine sample_count
  for isa in avx512 avx2 portable; do
    supports_isa $isa || continue
    for sample_count in 1e{0..8}; do
      PULSESIM_ISA=$isa time_commands "$run 1 board.toml --samples $sample_count"
      echo "lanes/$isa $sample_count $(get_rate 0)"
    done
  done
  for engine in verilator systemc; do
    for sample_count in 1e{0..4}; do
      time_commands "$run 1 board.toml --engine $engine --samples $sample_count"
      echo "$engine $sample_count $(get_rate 0)"
    done
  done
}

bench_plot() {
  measure_rates | plot_rates >rates.svg
  echo "wrote $PWD/rates.svg"
}

requested=${*:-targets scaling engines search designs simulators paths kernels plot}
read -ra sections <<<"${requested//targets/board layers single loops faults commands}"
for section in "${sections[@]}"; do
  if ! declare -F "bench_$section" >/dev/null; then
    echo "bench.sh: unknown section $section; the top of the script lists them" >&2
    exit 2
  fi
done
for section in "${sections[@]}"; do
  "bench_$section"
  echo
done
rm -f out?.txt
