# What scripts/bench.sh runs besides pulsesim. The baselines get their best flags, for this processor.
add_custom_target(bench_programs DEPENDS pulsesim baseline_icarus.vvp)
set(best_flags -O3 -march=native)

# add_bench_program(<name> <source> <library>...)
function(add_bench_program name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  pulsesim_own_code(${name})
  add_dependencies(bench_programs ${name})
endfunction()

add_bench_program(make_workload make_workload.cpp pulsesim_network pulsesim_chips)
add_bench_program(plot_rates plot_rates.cpp pulsesim_plot)
add_bench_program(kernel_rates kernel_rates.cpp pulsesim_board_lanes)

set(baseline ${CMAKE_CURRENT_SOURCE_DIR}/pn_baseline.v)
set(fast -O3 --x-assign fast --x-initial fast)
pulsesim_verilate(Vbaseline TOP pn_baseline FILES ${baseline} FLAGS ${fast})
pulsesim_verilate(Vbaseline_plus TOP pn_baseline FILES ${baseline} FLAGS ${fast} "-GCHIP=\"plus\"")
pulsesim_verilate(Vbaseline_traced TOP pn_baseline FILES ${baseline} FLAGS ${fast} --trace)
pulsesim_verilate(Vbaseline_sc TOP pn_chip FLAGS ${fast} --sc)
foreach(class Vbaseline Vbaseline_plus Vbaseline_traced Vbaseline_sc)
  pulsesim_models(${class}_model CLASSES ${class})
  target_compile_options(${class}_model PRIVATE ${best_flags})
  set_target_properties(${class}_model PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()
target_sources(Vbaseline_traced_model PRIVATE ${VERILATOR_ROOT}/include/verilated_vcd_c.cpp)
target_link_libraries(Vbaseline_sc_model PUBLIC PkgConfig::systemc)
add_bench_program(baseline_1995 baseline_verilator.cpp Vbaseline_model)
add_bench_program(baseline_plus baseline_verilator.cpp Vbaseline_plus_model)
target_compile_definitions(baseline_plus PRIVATE PLUS_CHIP)
add_bench_program(baseline_tracing baseline_verilator.cpp Vbaseline_traced_model)
target_compile_definitions(baseline_tracing PRIVATE VM_TRACE=1)
add_bench_program(baseline_systemc baseline_systemc.cpp Vbaseline_sc_model)

add_custom_command(
  OUTPUT baseline_cxxrtl.h
  COMMAND ${YOSYS} -q -w tri-state -f "verilog -defer" -p "hierarchy -top pn_baseline"
          -p "write_cxxrtl -O6 -g0 baseline_cxxrtl.h" ${baseline} ${PULSESIM_RTL}
  DEPENDS ${baseline} ${PULSESIM_RTL}
  VERBATIM)
add_bench_program(baseline_cxxrtl "baseline_cxxrtl.cpp;baseline_cxxrtl.h")
cmake_path(GET YOSYS PARENT_PATH programs)
set(include ${programs}/../share/yosys/include)
target_include_directories(baseline_cxxrtl SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${include}
                           ${include}/backends/cxxrtl/runtime)
target_compile_options(baseline_cxxrtl PRIVATE ${best_flags} -DNDEBUG)

add_custom_command(
  OUTPUT baseline_icarus.vvp
  COMMAND iverilog -s pn_baseline_icarus -o baseline_icarus.vvp ${CMAKE_CURRENT_SOURCE_DIR}/pn_baseline_icarus.v
          ${baseline} ${PULSESIM_RTL}
  DEPENDS pn_baseline_icarus.v ${baseline} ${PULSESIM_RTL}
  VERBATIM)

# What clang-tidy needs, to read the baselines.
add_custom_target(bench_headers DEPENDS baseline_cxxrtl.h)
add_dependencies(baseline_cxxrtl bench_headers)
foreach(class Vbaseline Vbaseline_plus Vbaseline_traced Vbaseline_sc)
  add_custom_target(${class}_header DEPENDS ${class}/${class}.all.h)
  add_dependencies(${class}_model ${class}_header)
  add_dependencies(bench_headers ${class}_header)
endforeach()
