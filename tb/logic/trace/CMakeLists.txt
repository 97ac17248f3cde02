pulsesim_library(test_vcd SOURCES vcd.cpp)
set_target_properties(pulsesim_test_vcd PROPERTIES EXCLUDE_FROM_ALL ON)

pulsesim_test(trace SOURCES alias_test.cpp file_test.cpp run_test.cpp
              LINKS pulsesim_test_vcd pulsesim_modules)
