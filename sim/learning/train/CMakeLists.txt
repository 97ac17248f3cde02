pulsesim_library(train LINKS pulsesim_data pulsesim_wide pulsesim_lanes)

# Fused multiply-adds would make the result depend on the processor. The other options let loops
# vectorise, and change no result.
target_compile_options(pulsesim_train PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math
                                              -fopenmp-simd)
