# gates_test is for scripts/test_netlist.sh, which first writes these models.
set(models ${PROJECT_BINARY_DIR}/synth)
file(CONFIGURE OUTPUT pins.vlt CONTENT "`verilator_config
public_flat_rw -module \"pn_*\" -var \"*i\"
public_flat_rw -module \"pn_*\" -var \"*_o\"
")
set(power_up_cells unique)
set(power_up_faulty 0)
foreach(chip pn_chip pn_plus)
  foreach(kind cells faulty)
    block()
      set(PULSESIM_RTL "")
      pulsesim_verilate(V${chip}_${kind} TOP ${chip}
        FILES ${CMAKE_CURRENT_BINARY_DIR}/pins.vlt ${models}/${chip}.${kind}.v
        FLAGS -O3 -Wno-fatal -Wno-lint --x-initial ${power_up_${kind}} --output-split-cfuncs 1000)
    endblock()
    pulsesim_models(${chip}_${kind} CLASSES V${chip}_${kind} CODE "#include \"sim/logic/dut/registry.h\"
namespace pulsesim::test {
logic::RegistryEntry ${chip}_${kind}() { return {logic::make_dut_model<V${chip}_${kind}>, \"${chip}\"}; }
}\n")
    target_compile_options(${chip}_${kind} PRIVATE -O1)
    set_target_properties(${chip}_${kind} PROPERTIES EXCLUDE_FROM_ALL ON)
    list(APPEND libraries ${chip}_${kind})
  endforeach()
endforeach()

# The bench routines are those that test the RTL, from the same source.
add_executable(gates_test EXCLUDE_FROM_ALL netlist_test.cpp ../../neuron/chip/selftest_test.cpp
               ../../neuron/chip/systemc_pins.cpp)
target_link_libraries(gates_test PRIVATE ${libraries} pulsesim_chip_faults pulsesim_systemc_chip pulsesim_private_kernel pulsesim_parts
                      pulsesim_test_harness GTest::gtest_main)
target_compile_definitions(gates_test PRIVATE PULSESIM_MODELS="${models}")
target_compile_options(gates_test PRIVATE -O1)  # it times Verilator
pulsesim_own_code(gates_test)
