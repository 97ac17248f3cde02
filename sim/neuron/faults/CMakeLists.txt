find_package(ZLIB REQUIRED)
pulsesim_library(chip_faults LINKS pulsesim_faults pulsesim_gate_netlists pulsesim_selftest pulsesim_run
                 ZLIB::ZLIB)

file(GLOB programs RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS program_*.cpp)
list(TRANSFORM programs REPLACE "program_(.*).cpp" "PULSESIM_PROGRAM(\\1)\n")
list(JOIN programs "" programs)
file(CONFIGURE OUTPUT program_list.inc CONTENT "${programs}")
target_include_directories(pulsesim_chip_faults PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The lists of sim/neuron/modules are read here too, so that every part has a netlist of generic gates.
set(flow_files flow.sh gates.sh yosys/blocks.ys yosys/flat.ys yosys/generic.ys)
list(TRANSFORM flow_files PREPEND ${PROJECT_SOURCE_DIR}/scripts/)
function(pulsesim_module name)
  cmake_parse_arguments(arg READ_ONLY "TOP" "FILES;PARAMETERS" ${ARGN})
  if(NOT arg_TOP)
    set(arg_TOP ${name})
  endif()
  set(netlist ${CMAKE_CURRENT_BINARY_DIR}/${name}.json.gz)
  add_custom_command(
    OUTPUT ${netlist}
    COMMAND ${CMAKE_COMMAND} -E env YOSYS=${YOSYS}
            ${PROJECT_SOURCE_DIR}/scripts/gates.sh ${netlist} ${arg_TOP} ${arg_PARAMETERS} ${arg_FILES}
    DEPENDS ${PULSESIM_RTL} ${arg_FILES} ${flow_files}
    COMMENT "Synthesizing ${name}"
    VERBATIM)
  set(netlists ${netlists} ${netlist} PARENT_SCOPE)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS ../modules/*.cmake)
foreach(list_file IN LISTS lists)
  include(${list_file})
endforeach()
add_library(pulsesim_gate_netlists STATIC ${netlists})
pulsesim_embed(pulsesim_gate_netlists gate_netlists ${netlists})
