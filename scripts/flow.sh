# shellcheck shell=bash
# What the synthesis scripts share. They source it from the top of the source tree.

export LIBERTY=${LIBERTY:-/usr/share/qflow/tech/osu035/osu035_stdcells.lib}

# Both chips and every library block.
all_modules() {
  printf '%s\n' pn_chip pn_plus
  basename -s .v rtl/blocks/*.v
}

# elaborate MODULE [FILE.v...] [PARAMETER=VALUE...] prints the Yosys commands that read the module.
elaborate() {
  local top=$1 argument files="" parameters=""
  shift
  for argument in "$@"; do
    if [[ $argument == *.v ]]; then
      files+=" \"$argument\""
    else
      parameters+=" -chparam ${argument/=/ }"
    fi
  done
  echo "read_verilog -defer$files; hierarchy -check -top $top$parameters"
}

# read_cells MODULE FILE prints the commands that read a netlist of OSU cells, each as its function.
read_cells() {
  echo "read_liberty -ignore_miss_func $LIBERTY; read_verilog $2; hierarchy -check -top $1"
}

# for_each FUNCTION ITEM... calls the function with each item, $JOBS at a time. It fails at the end
# if any call did. `set -e` does not reach into the function.
for_each() {
  local function=$1 item pid pids=() status=0
  shift
  for item in "$@"; do
    while (($(jobs -rp | wc -l) >= ${JOBS:-$(nproc)})); do sleep 0.02; done
    { "$function" "$item" || { echo "FAILED  $function $item" >&2 && exit 1; }; } &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid" || status=1; done
  return "$status"
}
