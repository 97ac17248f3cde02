#!/bin/sh
# Usage: generate.sh NAME [ROWS [FIRST]]
# Prints examples/rbf/NAME.csv. The points are a two-dimensional low-discrepancy sequence from index
# FIRST, and the bits come from the Park-Miller generator, so every awk gives the same file.
LC_ALL=C exec awk -v name="${1:?}" -v rows="${2:-}" -v first="${3:-0}" '
function next_point() { first++; x = (first * 0.7548776662) % 1; y = (first * 0.5698402910) % 1 }
function next_bit() { state = state * 16807 % 2147483647; return state > 1073741823 }
function in_disc(cx, cy, r) { return (x - cx) ^ 2 + (y - cy) ^ 2 < r ^ 2 }
function in_box(x0, x1, y0, y1) { return x >= x0 && x < x1 && y >= y0 && y < y1 }
function in_horseshoe(   r) {
  r = sqrt((x < 0.5 ? x - 0.5 : 0) ^ 2 + (y - 0.5) ^ 2)
  return x < 0.85 && r > 0.27 && r < 0.42
}
function is_inside() {
  if (name == "pattern1") return in_disc(0.63, 0.37, 0.3) || in_disc(0.22, 0.78, 0.15)
  if (name == "pattern2") return in_disc(0.5, 0.5, 0.15) || in_horseshoe()
  if (name == "ring") return in_disc(0.5, 0.5, 0.4) && !in_disc(0.5, 0.5, 0.22)
  if (name == "cross") return in_box(0.1, 0.9, 0.38, 0.62) || in_box(0.38, 0.62, 0.1, 0.9)
  if (name == "wave") return y > 0.5 + 0.25 * sin(10 * x)
  if (name == "regions") return in_box(0.1, 0.4, 0.2, 0.8) || in_box(0.6, 0.9, 0.7, 0.9) || in_box(0.6, 0.9, 0.1, 0.3)
  if (name == "discs") return in_disc(0.5, 0.5, 0.16) || in_disc(0.15, 0.15, 0.1) || in_disc(0.85, 0.15, 0.1) || in_disc(0.15, 0.85, 0.1) || in_disc(0.85, 0.85, 0.1)
  return name == "square"
}
# Four words of 30 bits; as probes, each has every tenth bit flipped.
function print_words(is_probe,   row, bit) {
  state = 1995
  for (bit = 1; bit <= 30; bit++) printf "b%d%s", bit, bit < 30 ? "," : "\n"
  for (row = 0; row < 4; row++)
    for (bit = 1; bit <= 30; bit++)
      printf "%d%s", (next_bit() + (is_probe && bit % 10 == row)) % 2, bit < 30 ? "," : "\n"
}
BEGIN {
  if (name ~ /^(words|word_probes)$/) {
    print_words(name == "word_probes")
  } else if (name ~ /^(pattern[12]|ring|cross|wave)$/) {
    print "x,y,class"
    for (k = 0; k < (rows ? rows : 2000); k++) {
      next_point()
      printf "%.3f,%.3f,%s\n", x, y, is_inside() ? "in" : "out"
    }
  } else if (name ~ /^(regions|discs|square)$/) {
    print "x,y"
    for (k = 0; k < (rows ? rows : 1000); k++) {
      do next_point(); while (!is_inside())
      printf "%.3f,%.3f\n", x, y
    }
  } else {
    print "generate.sh: unknown NAME " name > "/dev/stderr"
    exit 2
  }
}'
