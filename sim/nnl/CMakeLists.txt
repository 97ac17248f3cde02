pulsesim_library(nnl LINKS pulsesim_syntax)
target_compile_options(pulsesim_nnl PRIVATE -O0)  # only the interpreter is hot
set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=off"
                            SKIP_UNITY_BUILD_INCLUSION ON)
