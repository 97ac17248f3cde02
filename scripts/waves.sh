#!/usr/bin/env bash
# Usage: [WAVES=FILE] waves.sh
# Opens a trace in GTKWave with its save file. Without one, it traces the six-chip board first.
set -euo pipefail
trace=${WAVES:-}

if [[ -z $trace ]]; then
  cd "$(dirname "$0")/.."
  trace=${BUILD:-build}/board.fst
  "${BUILD:-build}/pulsesim" run examples/encoder424.toml --samples 50 --pattern 1 --inner \
    --vcd "$trace" >/dev/null
elif [[ ! -f $trace ]]; then
  echo "There is no trace $trace" >&2
  exit 2
fi

viewer=(gtkwave --dump "$trace")
if [[ -f ${trace%.*}.gtkw ]]; then viewer+=(--save "${trace%.*}.gtkw"); fi
if [[ -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
  echo "There is no display here. Where there is one, run: $(printf '%q ' "${viewer[@]}")"
  exit 0
fi
exec "${viewer[@]}"
