#!/bin/sh
# Prints examples/spirals.csv: two arms of one and a half turns, with 300 points on each.
# Multiples of the golden ratio scatter the points, so every awk gives the same file.
LC_ALL=C exec awk 'BEGIN {
  pi = atan2(0, -1)
  print "x,y,arm"
  for (k = 0; k < 600; k++) {
    along = sqrt((k + 8) / 608)
    angle = 3 * pi * along + pi * (k % 2)
    radius = along + 0.16 * ((k * 0.6180339887) % 1 - 0.5)
    printf "%.3f,%.3f,%s\n", radius * cos(angle), radius * sin(angle), k % 2 ? "west" : "east"
  }
}'
