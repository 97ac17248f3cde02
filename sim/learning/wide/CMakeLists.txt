pulsesim_library(wide LINKS pulsesim_board)

# Fused multiply-adds would make the weights depend on the processor.
target_compile_options(pulsesim_wide PRIVATE -ffp-contract=off
                       $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
