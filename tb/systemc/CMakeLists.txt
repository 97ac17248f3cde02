pulsesim_test(install SOURCES install_test.cpp)
set(flags "")
if(PULSESIM_SANITIZE)
  set(flags -fsanitize=${PULSESIM_SANITIZE})
endif()
target_compile_definitions(install_test PRIVATE PULSESIM_BUILD_DIR="${PROJECT_BINARY_DIR}"
  PULSESIM_CMAKE="${CMAKE_COMMAND}" PULSESIM_CXX="${CMAKE_CXX_COMPILER}"
  PULSESIM_CXX_FLAGS="${flags}")
add_dependencies(tests manual_page)

# A user's model, compiled as `verilator --sc` would, with VM_SC.
pulsesim_verilate(Vuser_counter TOP user_counter FILES ${CMAKE_CURRENT_SOURCE_DIR}/user_counter.v
                  FLAGS --sc -Wno-TIMESCALEMOD)
pulsesim_models(pulsesim_user_model CLASSES Vuser_counter)
set_target_properties(pulsesim_user_model PROPERTIES EXCLUDE_FROM_ALL ON)
target_compile_options(pulsesim_user_model PRIVATE -O0)
target_compile_definitions(pulsesim_user_model PUBLIC VM_SC=1)
target_link_libraries(pulsesim_user_model PUBLIC PkgConfig::systemc)
pulsesim_test(embed SOURCES chip_module_test.cpp
              LINKS pulsesim_user_model pulsesim_systemc_chip pulsesim_private_kernel)
