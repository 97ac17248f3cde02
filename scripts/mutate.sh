#!/usr/bin/env bash
# Usage: mutate.sh [COUNT [SEED]]
# Lets Yosys pick COUNT mutants of each chip, and runs lockstep and the self-test routines on each. A
# mutant that passes counts against the tests unless ABC proves that no pin can ever show it.
# CHIPS=pn_chip or CHIPS=pn_plus tests only that one.
# shellcheck disable=SC2317  # xargs calls the functions
set -euo pipefail
cd "$(dirname "$0")/.."
count=${1:-200} seed=${2:-1}
if [[ ! $count =~ ^[1-9][0-9]{0,3}$ || ! $seed =~ ^[1-9][0-9]{0,8}$ ]]; then
  echo "Usage: mutate.sh [COUNT [SEED]], with 1 to 9999 mutants and a seed above 0" >&2
  exit 2
fi
export build=${BUILD:-build}
export work=$build/mutate yosys=${YOSYS:-yosys}
abc=$(command -v yosys-abc || command -v berkeley-abc)
export abc suite='Lockstep.NAME:NAME/*'
rm -rf "$work" && mkdir -p "$work"

# write_mutants CHIP writes one netlist whose net "mutant" picks the mutation. The PRBS's seed is
# an input while Yosys works, so that it is still a net that the tests can set. Undefined bits
# become zeros, so that the simulator and the prover see the same circuit.
write_mutants() {
  local stem=$work/$1
  "$yosys" -q -p "
    read_verilog -defer $(echo rtl/*/*.v)
    hierarchy -check -top $1; flatten; rename -top $1_mutants
    cd $1_mutants; rename u_synapses.u_prbs.seed seed; cd; expose -input w:seed
    proc -norom; opt_expr -keepdc; opt_clean
    opt -keepdc -nodffe -nosdff; wreduce -keepdc; opt_clean
    chtype -map \$shiftx \$shift; setundef -zero
    write_rtlil $stem.il
    mutate -list $count -seed $seed -ctrl mutant 16 1 -o $stem.ys" -w 'Async reset value|tri-state'
  "$yosys" -q -p "
    read_rtlil $stem.il; script $stem.ys; opt_clean -purge; rename -hide w:*.*
    delete -input w:mutant; design -save mutants
    delete -input w:seed; connect -nounset -set seed 27'h7ffffff
    write_verilog -noattr $stem.v
    design -load mutants; clk2fflogic; techmap; setundef -zero -init; opt_clean -purge
    rename -hide w:*.*; rename -enumerate; write_blif -noalias $stem.blif"
  write_gates "$1" 0
}

# write_gates CHIP NUMBER writes that one mutant for ABC. The clock and the reset are inputs like
# any other there, since they are mutated too.
write_gates() {
  local bit
  {
    grep -v '^\.end' "$work/$1.blif"
    for bit in {0..15}; do printf '.names mutant[%d]\n%d\n' "$bit" $(($2 >> bit & 1)); done
    echo .end
  } >"$work/$1.$2.blif"
}

# run_tests CHIP NUMBER FILTER, with NAME in the filter for the chip's name in the tests.
run_tests() {
  local name=Chip1995
  if [[ $1 == pn_plus ]]; then name=Plus; fi
  PULSESIM_MUTANT=$2 "$build/tb/rtl/mutate/mutant_test" --gtest_fail_fast \
    "--gtest_filter=${3//NAME/$name}" >>"$work/$1.$2.log" 2>&1
}

# Only a failed test kills a mutant: a crash does not.
is_killed() { ! run_tests "$@" && grep -q '^\[  FAILED  \]' "$work/$1.$2.log"; }

# run_prover CHIP NUMBER BEFORE AFTER runs ABC's commands around the names of the mutant and the chip.
run_prover() {
  write_gates "$1" "$2"
  (cd "$work" && "$abc" -c "$3 $1.0.blif $1.$2.blif; ${4:-}" && rm "$1.$2.blif") |
    tee -a "$work/$1.$2.log" | grep -E '^(Networks are equivalent|UNSATISFIABLE|Property proved)' >/dev/null
}

# From any state, the pins and the next state are the same.
prove_combinational() { run_prover "$@" cec; }

# After a power-up to zero, the pins are the same for all inputs and times. A third argument names
# another prover.
prove_sequential() {
  run_prover "$1" "$2" miter "&get; &lcorr -C 100; &scorr -C 100; &put; ${3:-dprove -bjrmfi -V 0 -T 3}"
}

# classify_mutant CHIP NUMBER prints the number and the result. The fastest checks come first.
classify_mutant() {
  local result=survived
  if PULSESIM_EPISODES=1 is_killed "$@" Lockstep.NAME; then
    result=killed
  elif prove_combinational "$@"; then
    result=equivalent
  elif PULSESIM_SEED=2 PULSESIM_EPISODES=11 is_killed "$@" Lockstep.NAME; then
    result=killed
  elif prove_sequential "$@"; then
    result=equivalent
  elif is_killed "$@" "$suite"; then
    result=killed
  elif prove_sequential "$@" 'pdr -T 60'; then
    result=equivalent
  fi
  echo "$2 $result"
}
export -f write_gates run_tests is_killed run_prover prove_combinational prove_sequential classify_mutant

for chip in pn_chip pn_plus; do write_mutants "$chip"; done
scripts/build.sh mutant_test

status=0
for chip in ${CHIPS:-pn_chip pn_plus}; do
  if ! run_tests "$chip" 0 "$suite"; then
    echo "$chip fails with no mutation: see $work/$chip.0.log" >&2
    exit 1
  fi
  echo "Testing the mutants of $chip" >&2
  seq "$(wc -l <"$work/$chip.ys")" |
    xargs -P "${JOBS:-$(nproc)}" -n 1 bash -c 'classify_mutant "$@"' classify_mutant "$chip" >"$work/$chip.txt"
  # A prover that proves too much would raise the score.
  killed=$(awk '$2 == "killed" { print $1; exit }' "$work/$chip.txt")
  if [[ $killed ]] && { prove_combinational "$chip" "$killed" || prove_sequential "$chip" "$killed" ||
    prove_sequential "$chip" "$killed" 'pdr -T 10'; }; then
    echo "ABC calls a killed mutant equivalent: see $work/$chip.$killed.log" >&2
    exit 1
  fi
  awk -v chip="$chip" '
    NR == FNR { result[$1] = $2; ++n[$2]; next }
    result[FNR] == "survived" { sub(/.*-mode /, ""); print chip " " FNR " survived: " $0 }
    END {
      counted = n["killed"] + n["survived"]
      score = counted == 0 ? 0 : 100 * n["killed"] / counted
      printf "%s: %d mutants, %d proved equivalent, %d killed, %d survived: %.1f%%\n",
             chip, FNR, n["equivalent"], n["killed"], n["survived"], score
      exit score < 98
    }' "$work/$chip.txt" "$work/$chip.ys" || status=1
done
exit "$status"
