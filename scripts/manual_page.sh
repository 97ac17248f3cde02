#!/usr/bin/env bash
# Usage: manual_page.sh PULSESIM
# Prints pulsesim(1), with each command's own --help.
set -euo pipefail
pulsesim=$1

format_verbatim() {
  echo .nf
  sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/" -e '/^$/d'
  echo .fi
}

cat <<END
.TH PULSESIM 1 "" "$("$pulsesim" --version)"
.SH NAME
pulsesim \\- simulate stochastic circuits and pulse-rate neuron chips, clock for clock
.SH SYNOPSIS
.B pulsesim
.I command
.RI [ options ]
.SH DESCRIPTION
Simulates your own Verilog, and networks of the neuron chip in J. S. Glover's 1995 thesis and of
its successors.
Results go to standard output; progress and messages go to standard error.
.SH COMMANDS
END
for command in $("$pulsesim" --help | sed -n '/^Subcommands:/I,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
  echo ".SS $command"
  "$pulsesim" "$command" --help | format_verbatim
done
cat <<'END'
.SH EXIT STATUS
0 done; 1 a check or expectation failed; 2 bad usage or bad input; 130 interrupted;
141 closed pipe.
.SH ENVIRONMENT
.TP
.B PULSESIM_ISA
The instruction set of the lane engine: avx512, avx2 or portable. The default is the fastest.
.TP
.B PULSESIM_CACHE
The directory of cached netlists.
.SH FILES
Under the installation prefix, share/pulsesim has the RTL and the examples, and share/doc/pulsesim
has the manual.
END
