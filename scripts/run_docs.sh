#!/usr/bin/env bash
# Usage: run_docs.sh FILE.md...
# Runs each "$ command" of the files' console blocks from the top of the source tree. Each line
# shown under it must be in its output, with "..." standing for anything, and it must succeed
# unless a line says "[exit N]". Whatever the commands do to the RTL is undone.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
cp -r rtl "$work"

restore_rtl() {
  local file
  for file in rtl/*/*.v; do cmp -s "$work/$file" "$file" || cp "$work/$file" "$file"; done
  rm -r "$work"
}
trap restore_rtl EXIT

# check_command COMMAND LINE...
check_command() {
  local command=$1 status=0 line pattern
  shift
  echo "\$ $command"
  # .ci/run has just run this itself, and there may be a display for GTKWave to wait on.
  if [[ $command == "make test" || $command == "make test "* ]]; then return; fi
  DISPLAY='' WAYLAND_DISPLAY='' bash -c "$command" </dev/null >"$work/output" 2>&1 || status=$?
  echo "[exit $status]" >>"$work/output"
  [[ $* == *"[exit "* ]] || set -- "$@" "[exit 0]"
  for line in "$@"; do
    # shellcheck disable=SC2001
    pattern=$(sed 's/[][\\*^$.]/\\&/g; s/\\\.\\\.\\\./.*/g' <<<"$line")
    if ! grep -q -e "$pattern" "$work/output"; then
      cat "$work/output"
      echo "That output has no line: $line" >&2
      return 1
    fi
  done
}

fence='```'
step=()
while IFS= read -r line; do
  if [[ $line == '$ '* || $line == "$fence"* ]]; then
    ((${#step[@]} == 0)) || check_command "${step[@]}"
    step=()
    [[ $line == "$fence"* ]] || step=("${line#'$ '}")
  elif [[ ${#step[@]} == 1 && ${step[0]} == *\\ ]]; then
    step[0]+=$'\n'$line
  else
    step+=("$line")
  fi
done < <(sed -n "/^${fence}console$/,/^$fence$/p" "$@")
