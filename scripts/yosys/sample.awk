# Usage: awk -v top=MODULE -v each=COUNT -f sample.awk DUMP DUMP
# From Yosys's dump of a netlist, takes so many cells of each kind of block at even steps. It prints
# the commands that stick their outputs at 0 and at 1: that of line k while fault_i is k.
$1 == "cell" {
  name = substr($3, 2)
  depth = split(name, path, ".")
  block = path[depth - 1]
  if (FNR == NR) {
    size[block]++
  } else if (++seen[block] * each >= (taken[block] + 1) * size[block]) {
    taken[block]++
    for (value = 0; value < 2; value++) {
      printf "mutate -mode const%d -cell %s -module %s -port %s -portbit 0 -ctrl fault_i 8 %d\n",
             value, name, top, ($2 ~ /DFF/ ? "Q" : "Y"), ++faults
    }
  }
}
