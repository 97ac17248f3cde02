#!/usr/bin/env bash
# Usage: [PULSESIM=PROGRAM] synth.sh [FILE.v...] [MODULE...]
# Runs `pulsesim synth` on the modules, by default the chips and every library block, and prints
# their size and clock rate. The netlists go to $BUILD/synth. Any warning is an error.
set -euo pipefail
files=() tops=()
for argument in "$@"; do
  if [[ $argument == *.v ]]; then files+=("$(realpath "$argument")"); else tops+=("$argument"); fi
done
cd "$(dirname "$0")/.."
source scripts/flow.sh

output_directory=${BUILD:-build}/synth
((${#tops[@]} > 0)) || mapfile -t tops < <(all_modules)
[[ -v PULSESIM ]] || scripts/build.sh pulsesim >&2
program=$(command -v "${PULSESIM:-${BUILD:-build}/pulsesim}")

# The program contains the RTL library and the recipe.
checksum=$({ yosys -V && cat "$program" "$LIBERTY" "${files[@]}"; } | cksum)

synthesize_module() {
  local stem=$output_directory/$1 status=0
  if [[ -f $stem.sum && $(<"$stem.sum") == "$checksum" ]]; then return; fi
  rm -f "$stem".*
  "$program" synth "${files[@]/#/--rtl=}" --top "$1" --liberty "$LIBERTY" --out "$stem.osu035.v" \
    --generic-out "$stem.generic.v" --csv >"$stem.csv" 2>"$stem.log" || status=$?
  cat "$stem.log" >&2
  ((status == 0)) && [[ ! -s $stem.log ]] && echo "$checksum" >"$stem.sum"
}

mkdir -p "$output_directory"
status=0
for_each synthesize_module "${tops[@]}" || status=1

printf '%-28s %7s %7s %10s %10s %7s\n' module gates cells flip-flops 'area um^2' MHz
for top in "${tops[@]}"; do
  [[ -f $output_directory/$top.sum ]] || continue
  # The last row of the CSV file is the total, which is printed first.
  awk -F , -v top="$top" '
    NR > 1 { rows[NR] = sprintf("%-28s %7s %7d %10d %10d %7.0f", $1 == "all" ? top : "  " $1, $7, $2, $3, $4, $5) }
    END { print rows[NR]; for (row = 2; row < NR; row++) print rows[row] }' "$output_directory/$top.csv"
done
((status == 0))
