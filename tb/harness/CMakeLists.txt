pulsesim_library(test_harness SOURCES sandbox.cpp statistics.cpp
                 LINKS pulsesim_support GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(pulsesim_test_harness PRIVATE
  PULSESIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PULSESIM_PROGRAM="${PROJECT_BINARY_DIR}/pulsesim")
add_dependencies(tests pulsesim)

pulsesim_library(random_network SOURCES random_network.cpp LINKS pulsesim_network)
