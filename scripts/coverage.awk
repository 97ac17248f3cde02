# Reads the exclusions, then Verilator's coverage counts, and prints a table by directory. A point is
# covered if one instance in one simulation covers it. A bit has to change three times, because
# Verilator counts a power-up value of 1 as a change.

function field(key) {
  if (!match($0, "\001" key "\002[^\001']*")) return ""
  return substr($0, RSTART + length(key) + 2, RLENGTH - length(key) - 2)
}

function excluded(file, what,    k) {
  for (k = 1; k <= exclusions; ++k) {
    if (file ~ "/" module[k] "[.]v$" && what ~ "^(" pattern[k] ")(:.*)?$") return used[k] = 1
  }
  return 0
}

function row(name) {
  printf "%-14s %5d of %5d %7d of %5d %9d\n", name, hit[name, "line"], all[name, "line"],
         hit[name, "toggle"], all[name, "toggle"], excluded_count[name]
}

FILENAME == ARGV[1] {
  if (NF > 0 && $1 !~ /^#/) { module[++exclusions] = $1; pattern[exclusions] = $2 }
  next
}

/^C / {
  file = field("f")
  if (!match(file, /rtl\/[^\/]*\/[^\/]*$/)) next
  file = substr(file, RSTART)
  kind = field("page") ~ /^v_toggle/ ? "toggle" : "line"
  point = file SUBSEP field("l") SUBSEP field("n") SUBSEP kind SUBSEP field("o")
  covered[point] += $NF >= (kind == "toggle" ? 3 : 1)
}

END {
  printf "" >missed
  for (point in covered) {
    split(point, part, SUBSEP)
    file = directory = part[1]
    sub(/\/[^\/]*$/, "", directory)
    simulated[file] = 1
    kind = part[4]
    if (!covered[point] && excluded(file, part[5])) {
      ++excluded_count[directory]; ++excluded_count["all"]
      continue
    }
    ++all[directory, kind]; ++all["all", kind]
    if (covered[point]) { ++hit[directory, kind]; ++hit["all", kind] }
    else print file ":" part[2] ": " kind " " part[5] >missed
  }

  printf "%-14s %14s %16s %9s\n", "", "lines", "toggles", "excluded"
  count = split(files, list, " ")
  for (k = 1; k <= count; ++k) {
    directory = list[k]
    sub(/\/[^\/]*$/, "", directory)
    if (directory != last) row(last = directory)
    if (!(list[k] in simulated) && !excluded(list[k], "module")) {
      faults = faults "No test simulates " list[k] "\n"
    }
  }
  row("all")
  share = 100 * hit["all", "toggle"] / (all["all", "toggle"] + !all["all", "toggle"])
  printf "%.2f%% of the toggles. What is not covered is listed in %s\n", share, missed
  for (k = 1; k <= exclusions; ++k) {
    if (!used[k]) print "Not needed with this Verilator: the exclusion " module[k] " " pattern[k]
  }
  if (hit["all", "line"] < all["all", "line"]) faults = faults "A line is not covered\n"
  if (share < 98) faults = faults "Less than 98% of the toggles are covered\n"
  printf "%s", faults
  exit faults != ""
}
