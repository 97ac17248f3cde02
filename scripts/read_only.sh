#!/usr/bin/env bash
# Usage: read_only.sh OUTPUT VERILOG...
# Writes the Verilator configuration that lets C++ read every signal, and write only the PRBS's seed.
# Whatever depends on a signal that C++ may write is recomputed at each evaluation.
set -euo pipefail
output=$1
shift

# It lists names, because with -var "*" Verilator 5.006 takes in genvars and writes broken C++.
list_identifiers() { sed 's|//.*||' | grep -oE '\b[a-z]\w*' | sort -u; }
{
  echo '`verilator_config'
  comm -23 <(cat "$@" | list_identifiers) <(grep -hE '^\s*genvar\b' "$@" | list_identifiers) |
    sed 's/.*/public_flat_rd -module "*" -var "&"/'
  echo 'public_flat_rw -module "pn_prbs" -var "seed"'
} >"$output"
