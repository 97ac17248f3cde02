#!/usr/bin/env bash
# Usage: setup.sh GROUP...
# Installs the Debian packages of those groups that are missing. On other systems it lists them.
set -euo pipefail

declare -A groups=(
  [build]="binutils libc6-dev ninja-build pkg-config verilator yosys libsystemc-dev libfmt-dev
           libtbb-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libcsv-dev tao-pegtl-dev
           libeigen3-dev libboost-dev zlib1g-dev liblz4-dev libasmjit-dev libmuparser-dev libonnx-dev
           libprotobuf-dev protobuf-compiler libxxhash-dev"
  [test]="libgtest-dev libgmock-dev librapidcheck-dev iverilog gtkwave git ngspice
          qflow-tech-osu035 opensta"
  [lint]="clang-format-22 clang-tidy-22 shellcheck yosys-dev"
  [fuzz]="clang-22 libclang-rt-22-dev"
  [waves]="gtkwave"
  [synth]="yosys qflow-tech-osu035 opensta"
  [fpga]="yosys nextpnr-ice40 fpga-icestorm"
  [bench]="yosys-dev hyperfine jq"
  [package]="dpkg-dev file"
)

required=()
for group in "$@"; do
  read -r -d '' -a packages <<<"${groups[$group]}" || true
  required+=("${packages[@]}")
done

if [[ ${PULSESIM_SETUP:-} == no ]]; then exit 0; fi
if ! grep -qsx 'ID=debian' /etc/os-release; then
  echo "This is not Debian, so nothing is installed. You need the equivalents of:" >&2
  echo "  ${required[*]}" >&2
  exit 0
fi

missing=()
for package in "${required[@]}"; do
  status=$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null || true)
  [[ $status == installed* ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

as_root=()
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo)
fi
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get -qq update >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get -qq install --no-install-recommends "${missing[@]}" >&2
