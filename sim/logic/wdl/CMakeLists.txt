# The language alone, without a DUT, for the fuzzer.
pulsesim_library(wdl_language
  SOURCES calls.cpp compiler.cpp constants.cpp declarations.cpp expressions.cpp function_builder.cpp
          interpreter.cpp runtime_errors.cpp parser.cpp
  LINKS pulsesim_syntax)

pulsesim_library(wdl
  SOURCES pinout.cpp replay.cpp session.cpp systemc_session.cpp testbench.cpp trace.cpp
  LINKS pulsesim_wdl_language pulsesim_dut pulsesim_private_kernel)
