# The assembler alone, which the fuzzer takes too.
pulsesim_library(para_assembler
  SOURCES assembler.cpp connection.cpp dataflow.cpp declarations.cpp machine.cpp parser.cpp
  LINKS pulsesim_syntax)
target_compile_options(pulsesim_para_assembler PRIVATE -O1)

file(GLOB rtl CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/para/*.v)
block()
  set(PULSESIM_RTL "")
  pulsesim_verilate(Vpara_core TOP para_core FILES ${rtl}
                    FLAGS -O3 --x-assign fast --x-initial fast)
endblock()
pulsesim_models(pulsesim_para_model CLASSES Vpara_core
                CODE "#include \"sim/para/verilated_core.h\"\n")

pulsesim_library(para SOURCES gate_core.cpp run.cpp
  LINKS pulsesim_para_assembler pulsesim_para_model pulsesim_netlist pulsesim_lanes pulsesim_trace)
target_compile_options(pulsesim_para PRIVATE -O1)
pulsesim_embed(pulsesim_para get_para_rtl ${rtl})
