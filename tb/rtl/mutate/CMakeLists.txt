# The chip's own tests, linked to the netlists that scripts/mutate.sh writes in place of the RTL.
foreach(chip pn_chip pn_plus)
  pulsesim_verilate(Vmutants_${chip} TOP ${chip}_mutants
    FILES ${CMAKE_CURRENT_SOURCE_DIR}/pins.vlt ${PROJECT_BINARY_DIR}/mutate/${chip}.v
    FLAGS -O3 --x-initial unique --x-assign 0 -Wno-fatal -Wno-lint -Wno-UNOPTFLAT)
  list(APPEND classes Vmutants_${chip})
  string(APPEND entries "{\"${chip}\", {test::make_mutant<Vmutants_${chip}>, \"${chip}\"}},")
endforeach()

add_executable(mutant_test EXCLUDE_FROM_ALL ../../neuron/chip/lockstep_test.cpp ../../neuron/chip/selftest_test.cpp
               ../../neuron/chip/dut_chip.cpp ../../neuron/chip/systemc_pins.cpp ${PROJECT_SOURCE_DIR}/sim/logic/dut/dut.cpp)
pulsesim_models(pulsesim_mutant_models CLASSES ${classes} CODE "#include \"tb/rtl/mutate/mutant.h\"
pulsesim::logic::Registry pulsesim::logic::get_module_registry() { return {${entries}}; }\n")
target_link_libraries(mutant_test PRIVATE pulsesim_mutant_models pulsesim_selftest pulsesim_trace
                      pulsesim_systemc_chip pulsesim_private_kernel pulsesim_test_harness GTest::gtest_main)
pulsesim_own_code(mutant_test)
set_target_properties(mutant_test PROPERTIES UNITY_BUILD OFF)  # verilated.h cannot follow <systemc>
set_target_properties(mutant_test pulsesim_mutant_models PROPERTIES
                      EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
