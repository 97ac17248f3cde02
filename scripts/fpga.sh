#!/usr/bin/env bash
# Usage: fpga.sh [1995] [plus] [encoder424]
# Makes iCE40 HX8K bitstreams in $BUILD/fpga: of each chip in its pads, and of the six-chip board.
# It fails if a design does not reach $MHZ: by default 100 for a chip and 60 for the board.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/flow.sh
build=${BUILD:-build}
out=$build/fpga
designs=("$@")
(($# > 0)) || designs=(encoder424 plus 1995)

bitstream() {
  local stem=$out/$1 pins=rtl/fpga/chip.pcf top=pn_pads mhz=100
  local sources=(rtl/{common,chip1995,plus,board}/*.v)
  rm -f "$stem".*
  case $1 in
    1995) ;;
    plus) sources+=("CHIP=64'h706c7573") ;; # "plus" in ASCII
    encoder424)
      "$build/pulsesim" export examples/encoder424.toml >"$stem.v" || return
      sources=("$stem.v") pins=rtl/fpga/encoder424.pcf top=encoder424_board mhz=60
      ;;
    *) echo "There is no design $1" >&2 && return 2 ;;
  esac
  yosys -q -w tri-state -l "$stem.yosys.log" -p "$(elaborate "$top" "${sources[@]}")
    synth_ice40 -top $top; write_json \"$stem.json\"" || return
  nextpnr-ice40 -q --hx8k --package ct256 --freq "${MHZ:-$mhz}" --seed "${SEED:-1}" --pcf "$pins" \
    --json "$stem.json" --asc "$stem.asc" --log "$stem.nextpnr.log" || return
  icepack "$stem.asc" "$stem.bin"
}

mkdir -p "$out"
for_each bitstream "${designs[@]}"

printf '%-12s %11s %7s  %s\n' design 'logic cells' MHz bitstream
for design in "${designs[@]}"; do
  awk -v design="$design" -v file="$out/$design.bin" '
    $2 == "ICESTORM_LC:" { cells = $3 + 0 }
    /Max frequency/ { mhz = $7 }
    END { printf "%-12s %11d %7.1f  %s\n", design, cells, mhz, file }' "$out/$design.nextpnr.log"
done
