pulsesim_test(wdl
  SOURCES command_test.cpp design_test.cpp errors_test.cpp language_test.cpp stimuli_test.cpp
  LINKS pulsesim_parts pulsesim_test_vcd)

include(${PROJECT_SOURCE_DIR}/cmake/fuzz.cmake)
pulsesim_fuzzer(wdl pulsesim_wdl_language)
