#!/usr/bin/env bash
# Proves the netlists of synth.sh equal to the RTL, then runs tb/rtl/gates: the chips' bench routines and
# WDL stimuli on their OSU netlists, and a sample of stuck-at faults in Verilator. A bug planted in
# each chip's netlist must fail both the proof and the tests.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/flow.sh
build=${BUILD:-build}
out=$build/synth
mapfile -t tops < <(all_modules)

# print_mutation MODULE prints the command that inverts the D pin of one flip-flop in the bias's counter.
print_mutation() {
  local cell
  cell=$(grep -m 1 -oP 'DFFPOSX1 \\\K\S*g_weight\[16\]\S*u_counter\S*' "$out/$1.osu035.v")
  echo "mutate -mode inv -module $1 -cell $cell -port D -portbit 0"
}

# check_equivalence MODULE NETLIST [OPTION...] prints "equal" if no inputs, however long, tell the netlist from
# the RTL. The options are dprove's.
check_equivalence() {
  local stem=$out/$1
  yosys-abc -q "miter $stem.rtl.aig $stem.$2.aig; zero; dprove -r -m ${*:3}" >"$stem.$2.proof" 2>&1
  if grep -qE '^(Networks are equivalent|UNSATISFIABLE)' "$stem.$2.proof"; then
    echo equal
  elif grep -qiE '^(Networks are not equivalent|SATISFIABLE)' "$stem.$2.proof"; then
    echo different
  fi
}

prove_module() {
  local top=$1 stem=$out/$1 netlist commands
  local write="script scripts/yosys/aig.ys; write_aiger -symbols $stem"
  commands="
    $(elaborate "$top" rtl/{common,chip1995,plus,blocks}/*.v); $write.rtl.aig; design -reset
    read_verilog $stem.generic.v; $write.generic.aig; design -reset
    $(read_cells "$top" "$stem.osu035.v"); design -save cells; $write.osu035.aig"
  [[ -f rtl/blocks/$top.v ]] || commands+="; design -load cells; $(print_mutation "$top"); $write.planted.aig"
  yosys -q -p "$commands" || return

  for netlist in generic osu035; do
    [[ $(check_equivalence "$top" $netlist -b) == equal ]] || { cat "$stem.$netlist.proof" >&2 && return 1; }
  done
  if [[ -f $stem.planted.aig && $(check_equivalence "$top" planted) != different ]]; then
    echo "The proof missed the bug planted in $top" >&2
    return 1
  fi
}

# write_model NAME SOURCE COMMANDS leaves a model that is up to date alone, so that it is not compiled again.
write_model() {
  [[ $out/$1.v -nt $2 && $out/$1.v -nt scripts/test_netlist.sh ]] ||
    yosys -q -p "$3; script scripts/yosys/model.ys; write_verilog -noattr $out/$1.v"
}

# Verilator cannot read the library's own cell models, so each cell becomes its function. The pin
# planted_i switches the bug on.
write_cell_model() {
  local netlist=$out/$1.osu035.v
  write_model "$1.cells" "$netlist" "$(read_cells "$1" "$netlist"); $(print_mutation "$1") -ctrl planted_i 1 1"
}

# The netlist inside `pulsesim faults`, with a pin fault_i that picks a line of MODULE.sample.ys.
write_faulty_model() {
  local packed=$build/sim/neuron/faults/$1.json.gz each=6
  [[ $1 == pn_chip ]] || each=3
  yosys -q -p "read_json $packed; dump -o $out/$1.dump t:*" &&
    awk -v top="$1" -v each=$each -f scripts/yosys/sample.awk "$out/$1.dump"{,} >"$out/$1.sample.ys" &&
    write_model "$1.faulty" "$packed" "read_json $packed; script $out/$1.sample.ys"
}

# SystemC allows one test in a process.
run_test() {
  local log=$out/${1//\//.}.log
  "$build/tb/rtl/gates/gates_test" --gtest_filter="$1" >"$log" 2>&1 || { cat "$log" && return 1; }
  grep -E '^(\[ +OK|pn_)' "$log"
}

scripts/synth.sh >/dev/null
# The size depends on the version of ABC, so only Debian 12's is held to it.
IFS=, read -r _ cells _ area _ < <(tail -n 1 "$out/pn_chip.csv")
if [[ $(yosys -V) == "Yosys 0.23 "* ]] && ((cells > 4000 || area > 550000)); then
  echo "pn_chip takes $cells cells and $area um^2; the limits are 4000 and 550000" >&2
  exit 1
fi
for_each prove_module "${tops[@]}"
echo "Proved both netlists of ${#tops[@]} modules equal to the RTL, and refuted the planted bugs"

for_each write_cell_model pn_plus pn_chip
for_each write_faulty_model pn_plus pn_chip
scripts/build.sh gates_test
# There is no cell model of the distance chip.
mapfile -t tests < <("$build/tb/rtl/gates/gates_test" --gtest_list_tests --gtest_filter='-Distance/*' |
  awk '/^[^ ]+\.( |$)/ { suite = $1 } /^ / { print suite $1 }')
((${#tests[@]} > 0))
for_each run_test "${tests[@]}"
echo "All ${#tests[@]} tests of the netlists passed"
