#!/usr/bin/env bash
# Usage: aliases.sh OUTPUT MODULE [PARAMETER=VALUE...] [FILE.v...]
# Writes a C++ string with a line for each further name of a net inside the module: that name, and
# then the net's first.
set -euo pipefail
output=$1 top=$2
shift 2
cd "$(dirname "$0")/.."
source scripts/flow.sh

pairs=$("${YOSYS:-yosys}" -q -w "tri-state" \
  -p "$(elaborate "$top" rtl/*/*.v "$@"); proc; flatten; opt_clean; write_rtlil" |
  sed -nE 's/^  connect \\(\S+) \\(\S+)$/\1 \2/p')
printf 'R"v(%s)v"\n' "$pairs" >"$output"
