pulsesim_test(nnl SOURCES command_test.cpp errors_test.cpp language_test.cpp LINKS pulsesim_nnl)

include(${PROJECT_SOURCE_DIR}/cmake/fuzz.cmake)
pulsesim_fuzzer(nnl pulsesim_nnl)
