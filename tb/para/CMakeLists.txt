pulsesim_test(para SOURCES assembler_test.cpp command_test.cpp equality_test.cpp rbf_test.cpp
                           reference.cpp
              LINKS pulsesim_para)

include(${PROJECT_SOURCE_DIR}/cmake/fuzz.cmake)
pulsesim_fuzzer(para pulsesim_para_assembler)
