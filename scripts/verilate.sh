#!/usr/bin/env bash
# Usage: verilate.sh VERILATOR DIRECTORY CLASS ARGUMENT...
# Verilates into DIRECTORY and writes CLASS.all.h, which includes all of the model's source. A model
# whose source is unchanged is not rewritten, so that an edit to the RTL recompiles only what it changes.
set -euo pipefail
verilator=$1 directory=$2 class=$3
shift 3

staging_directory=$directory.new
rm -rf "$staging_directory"
"$verilator" --cc --prefix "$class" --Mdir "$staging_directory" --default-language 1364-2005 \
  --output-split 0 "$@" >/dev/null
find "$staging_directory" -type f ! -name '*.cpp' ! -name '*.h' -delete
# Newer versions use the macro to reject a second model in one file.
(cd "$staging_directory" && printf '#include "%s"\n#undef VL_PCH_INCLUDED\n' "$class"*.cpp >"$class.all.h")
if diff -qr "$staging_directory" "$directory" &>/dev/null; then
  rm -r "$staging_directory"
else
  rm -rf "$directory"
  mv "$staging_directory" "$directory"
fi
