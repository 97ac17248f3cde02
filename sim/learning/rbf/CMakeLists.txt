pulsesim_library(rbf LINKS pulsesim_data pulsesim_wide pulsesim_modules)

# Fused multiply-adds would make the weights depend on the processor.
target_compile_options(pulsesim_rbf PRIVATE -ffp-contract=off
                       $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
