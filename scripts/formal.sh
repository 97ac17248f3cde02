#!/usr/bin/env bash
# Usage: formal.sh [PROOF...]
# Proves tb/rtl/formal/PROOF.sv (by default all of them) by induction, for runs of any length. Then it
# injects each bug that the file names in a copy of the RTL, and requires a counterexample:
#   // claim: <what is proved>
#   // bug: <module> <sed command>
set -euo pipefail
cd "$(dirname "$0")/.."
work=${BUILD:-build}/formal
mkdir -p "$work"

# run_solver PROOF RTL_DIRECTORY OUTPUT_STEM [SAT_OPTION...] prints proved, refuted or undecided.
run_solver() {
  local proof=$1 rtl=$2 stem=$3
  shift 3
  rm -f "$stem.vcd"
  "${YOSYS:-yosys}" -p "
    read_verilog -defer $(printf '"%s" ' "$rtl"/*/*.v)
    read_verilog -sv -formal tb/rtl/formal/frame_clock.svh tb/rtl/formal/$proof.sv
    hierarchy -check -top proof; proc; flatten; memory; async2sync; opt_clean; check -assert
    select -assert-min 1 t:\$assert
    sat $* -maxsteps 40 -prove-asserts -set-assumes -show-public -dump_vcd \"$stem.vcd\"" \
    >"$stem.log" 2>&1 || true
  if grep -q 'Induction step proven: SUCCESS' "$stem.log"; then
    echo proved
  elif grep -q 'model found for base case: FAIL' "$stem.log"; then
    echo refuted
  else
    echo undecided
  fi
}

# check_proof PROOF prints one line, and fails unless the proof holds and catches all of its bugs.
check_proof() {
  local proof=$1 file=tb/rtl/formal/$1.sv stem=$work/$1 bugs=0 module edit source
  [[ -f $file ]] || { echo "There is no proof $file" >&2 && exit 2; }
  case $(run_solver "$proof" rtl "$stem" -tempinduct) in
    refuted) echo "FAILED  $proof: there is a counterexample in $stem.vcd" && return 1 ;;
    undecided) echo "FAILED  $proof: not decided; see $stem.log" && return 1 ;;
  esac
  while read -r module edit; do
    rm -rf "$stem.rtl" && cp -r rtl "$stem.rtl"
    source=$(echo rtl/*/"$module.v")
    sed -e "$edit" "$source" >"$stem.$source"
    if cmp -s "$source" "$stem.$source"; then
      echo "FAILED  $proof: the bug $edit no longer applies to $source; rewrite it in $file"
      return 1
    elif [[ $(run_solver "$proof" "$stem.rtl" "$stem.bug" -tempinduct-baseonly) != refuted ]]; then
      echo "FAILED  $proof: it missed the bug $edit in $source; see $stem.bug.log"
      return 1
    fi
    bugs=$((bugs + 1))
  done < <(sed -n 's|^// bug: ||p' "$file")
  ((bugs > 0)) || { echo "FAILED  $proof: it names no bug" && return 1; }
  printf 'proved  %-15s caught %d  %s\n' "$proof" "$bugs" "$(sed -n 's|^// claim: ||p' "$file")"
}

proofs=("$@")
(($# > 0)) || mapfile -t proofs < <(basename -s .sv tb/rtl/formal/*.sv)
status=0
for proof in "${proofs[@]}"; do check_proof "$proof" || status=1; done
exit "$status"
