pulsesim_test(blocks SOURCES exact_test.cpp statistical_test.cpp
              LINKS pulsesim_curve pulsesim_block_harness)

# The harness drives millions of clocks, so it is optimised, unlike the tests.
pulsesim_library(block_harness SOURCES block_harness.cpp LINKS pulsesim_curve pulsesim_modules)
set_target_properties(pulsesim_block_harness PROPERTIES EXCLUDE_FROM_ALL ON)
