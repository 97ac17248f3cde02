# Every module that tests, stimuli and traces can reach by name. Each list file beside this one is
# compiled on its own, and has a line for each module:
#   pulsesim_module(<name> [TOP <module>] [FILES <file>...] [PARAMETERS <NAME=value>...] [READ_ONLY])
# A READ_ONLY module is faster and a trace holds each of its nets once, but of the signals inside it
# only the PRBS's seed may be set.
function(pulsesim_module name)
  cmake_parse_arguments(arg READ_ONLY "TOP" "FILES;PARAMETERS" ${ARGN})
  if(NOT arg_TOP)
    set(arg_TOP ${name})
  endif()
  set(module ${arg_TOP})
  if(arg_PARAMETERS)
    list(TRANSFORM arg_PARAMETERS REPLACE "^([^=]+)=(.*)$" ".\\1(\\2)" OUTPUT_VARIABLE overrides)
    list(JOIN overrides ", " overrides)
    string(APPEND module " #(${overrides})")
  endif()
  set(module_of_${name} "${module}" PARENT_SCOPE)
  set(access --public-flat-rw)
  if(arg_READ_ONLY)
    set(access "")
    set(aliases ${CMAKE_CURRENT_BINARY_DIR}/${name}.aliases.h)
    set(script ${PROJECT_SOURCE_DIR}/scripts/aliases.sh)
    add_custom_command(
      OUTPUT ${aliases}
      COMMAND ${CMAKE_COMMAND} -E env YOSYS=${YOSYS}
              ${script} ${aliases} ${arg_TOP} ${arg_PARAMETERS} ${arg_FILES}
      DEPENDS ${script} ${PULSESIM_RTL} ${arg_FILES}
      VERBATIM)
    set(aliases_of_${name} ",\n#include \"${name}.aliases.h\"\n" PARENT_SCOPE)
    set(alias_files ${alias_files} ${aliases} PARENT_SCOPE)
    list(APPEND arg_FILES ${read_only})
  endif()
  list(TRANSFORM arg_PARAMETERS PREPEND -G)
  pulsesim_verilate(Vpart_${name} TOP ${arg_TOP} FILES ${arg_FILES}
                    FLAGS ${access} --x-initial unique ${arg_PARAMETERS}
                          ${PULSESIM_COVERAGE_FLAGS})
  set(names ${names} ${name} PARENT_SCOPE)
endfunction()

set(read_only ${CMAKE_CURRENT_BINARY_DIR}/read_only.vlt)
set(script ${PROJECT_SOURCE_DIR}/scripts/read_only.sh)
add_custom_command(OUTPUT ${read_only} COMMAND ${script} ${read_only} ${PULSESIM_RTL}
                   DEPENDS ${script} ${PULSESIM_RTL} VERBATIM)

set(PULSESIM_COVERAGE "" CACHE PATH "A directory in which every module saves its coverage counts")
if(PULSESIM_COVERAGE)
  set(PULSESIM_COVERAGE_FLAGS --coverage-line --coverage-toggle --inline-mult 0)
  set(PULSESIM_COVERAGE_FLAGS ${PULSESIM_COVERAGE_FLAGS} CACHE INTERNAL "")
  target_sources(pulsesim_verilated PRIVATE ${VERILATOR_ROOT}/include/verilated_cov.cpp)
  target_compile_definitions(pulsesim_verilated PUBLIC PULSESIM_COVERAGE="${PULSESIM_COVERAGE}")
endif()

file(GLOB lists CONFIGURE_DEPENDS *.cmake)
foreach(list_file IN LISTS lists)
  cmake_path(GET list_file STEM group)
  set(names "")
  set(alias_files "")
  include(${list_file})
  set(code "#include \"sim/logic/dut/registry.h\"\n#include \"sim/logic/dut/covered.h\"
void add_${group}(pulsesim::logic::Registry& parts) {\n")
  foreach(name IN LISTS names)
    string(APPEND code "  parts[\"${name}\"] = {pulsesim::logic::make_dut_model<"
                       "pulsesim::logic::Covered<Vpart_${name}>>, "
                       "R\"v(${module_of_${name}})v\"${aliases_of_${name}}};\n")
  endforeach()
  list(TRANSFORM names PREPEND Vpart_)
  pulsesim_models(pulsesim_${group}_models CLASSES ${names} CODE "${code}}\n")
  target_sources(pulsesim_${group}_models PRIVATE ${alias_files})
  target_compile_options(pulsesim_${group}_models PRIVATE -O1)
  list(APPEND models pulsesim_${group}_models)
  string(APPEND declarations "void add_${group}(pulsesim::logic::Registry&);\n")
  string(APPEND calls "  add_${group}(parts);\n")
endforeach()

pulsesim_models(pulsesim_registry CODE "#include \"sim/logic/dut/registry.h\"\n${declarations}
pulsesim::logic::Registry pulsesim::logic::get_module_registry() {\n  Registry parts;\n${calls}  return parts;\n}\n")
target_link_libraries(pulsesim_registry PUBLIC ${models})

pulsesim_library(modules LINKS pulsesim_board pulsesim_dut pulsesim_rng)
