#!/usr/bin/env bash
# Usage: gates.sh OUT.json.gz MODULE [PARAMETER=VALUE...] [FILE.v...]
# Writes the module's netlist of generic gates, for the build to put inside `pulsesim faults`.
set -euo pipefail
out=$1 top=$2
shift 2
cd "$(dirname "$0")/.."
source scripts/flow.sh

# The last step of generic.ys, ABC's mfs3, does not terminate on some logic. It runs only on the
# directories whose published gate and fault counts depend on it.
case $(dirname rtl/*/"$top".v) in
  rtl/blocks | rtl/board | rtl/chip1995 | rtl/common | rtl/plus | rtl/thesis)
    mapping="script scripts/yosys/generic.ys"
    ;;
  *) mapping=$(sed 's/;mfs3,-a//; /^#/d' scripts/yosys/generic.ys) ;;
esac

"${YOSYS:-yosys}" -q -w "tri-state" -p "$(elaborate "$top" rtl/*/*.v "$@")
  script scripts/yosys/blocks.ys; $mapping
  setattr -unset src; write_json" | gzip -n >"$out.part"
mv "$out.part" "$out"
