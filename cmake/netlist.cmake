# Turns the RTL into gate netlists at build time, with the recipe of the run-time front end.

set(PULSESIM_YOSYS_RECIPE ${PROJECT_SOURCE_DIR}/sim/logic/netlist/techmap.v
                          ${PROJECT_SOURCE_DIR}/sim/logic/netlist/lower.ys)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PULSESIM_YOSYS_RECIPE})

# pulsesim_netlist(<name> TOP <module> [PARAMETERS <NAME=value>...] [FILES <file>...]
#                  [THEN <Yosys command>...]) writes <name>.json in this directory's build tree.
# The gates follow the RTL's own structure unless THEN remaps them.
function(pulsesim_netlist name)
  cmake_parse_arguments(arg "" "TOP;MAP" "PARAMETERS;FILES;THEN" ${ARGN})
  list(TRANSFORM arg_PARAMETERS REPLACE "(.*)=(.*)" "chparam -set \\1 \\2 ${arg_TOP}\n")
  list(JOIN arg_PARAMETERS " " parameters)
  list(JOIN arg_THEN "\n" then)
  list(GET PULSESIM_YOSYS_RECIPE 0 techmap_file)
  list(GET PULSESIM_YOSYS_RECIPE 1 recipe_file)
  file(READ ${recipe_file} recipe)
  set(files ${PULSESIM_RTL} ${arg_FILES})
  list(JOIN files "\" \"" quoted_files)
  file(CONFIGURE OUTPUT ${name}.ys CONTENT "read_verilog \"${techmap_file}\"
design -stash simulation_map
read_verilog -defer \"${quoted_files}\"
${parameters}hierarchy -check -top ${arg_TOP}
${recipe}
${then}
opt_clean
setattr -unset src
write_json ${name}.new.json
" @ONLY)
  add_custom_command(
    OUTPUT ${name}.json
    COMMAND ${YOSYS} -q -w tri-state -s ${name}.ys
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${name}.new.json ${name}.json
    DEPENDS ${files} ${techmap_file} ${CMAKE_CURRENT_BINARY_DIR}/${name}.ys
    COMMENT "Making the netlist ${name}"
    VERBATIM)
endfunction()
