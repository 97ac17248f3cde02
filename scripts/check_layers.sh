#!/usr/bin/env bash
# Usage: check_layers.sh [ROOT]
# Checks the dependency rules of docs/architecture.md on the C++ under ROOT, which defaults to the
# source tree. It prints each violation, and fails if there is one.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"
status=0

# Prints "FILE HEADER" for each include of one of the project's headers.
list_includes() {
  grep -rE --include='*.cpp' --include='*.h' '^#include "(sim|tools|tb|benchmarks)/' sim tools |
    sed -E 's/:#include "([^"]*)".*/ \1/'
}

# A layer may include itself and the layers listed after it.
list_includes | awk '
  function get_layer(path, parts) { split(path, parts, "/"); return parts[1] == "sim" ? parts[2] : parts[1] }
  BEGIN {
    allowed["support"] = ""
    allowed["logic"] = "support"
    allowed["sequence"] = allowed["para"] = allowed["nnl"] = "logic support"
    allowed["neuron"] = "systemc sequence logic support"
    allowed["systemc"] = "neuron logic support"
    allowed["learning"] = "neuron sequence logic support"
    allowed["tools"] = "learning neuron systemc sequence para nnl logic support"
  }
  {
    layer = get_layer($1)
    if (index(" " layer " " allowed[layer] " ", " " get_layer($2) " ") == 0) {
      print $1 ": layer " layer " may not include " $2
      failed = 1
    }
  }
  END { exit failed }' >&2 || status=1

# sim/systemc lies between the directories of sim/neuron, so cycles are checked by directory.
if ! list_includes | sed -E 's|/[^/ ]* | |; s|/[^/ ]*$||' | sort -u | tsort >/dev/null; then
  echo "The directories above include each other in a cycle" >&2
  status=1
fi

# reject_matches MESSAGE REGEX PATH...
reject_matches() {
  local message=$1
  shift
  if grep -rnE --include='*.cpp' --include='*.h' -e "$@" >&2; then
    echo "$message" >&2
    status=1
  fi
}
reject_matches "sim/logic and sim/support may not name a chip" \
  '\bpn_(chip|plus|distance)\b|ChipKind|"(1995|plus)"' sim/logic sim/support
reject_matches "Only tools may print results" \
  '\b(fmt|std)::print(ln)?\((stdout|R?")|std::(cout|cerr|printf|puts)\b' sim
exit "$status"
