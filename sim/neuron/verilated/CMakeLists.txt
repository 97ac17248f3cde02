# The board's devices on Verilator's fastest flags.
set(fast -O3 --x-assign fast --x-initial fast)
set(files seeds.vlt pn_tick_clock.v pn_ticked_chip.v pn_ticked_encoder.v)
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
foreach(chip IN LISTS PULSESIM_CHIPS)
  pulsesim_verilate(Vpulsesim_chip_${chip} TOP pn_ticked_chip FILES ${files}
                    FLAGS ${fast} "-GCHIP=\"${chip}\"")
endforeach()
pulsesim_verilate(Vpulsesim_encoder TOP pn_ticked_encoder FILES ${files} FLAGS ${fast})
pulsesim_verilate(Vpulsesim_shared_encoder TOP pn_ticked_encoder FILES ${files}
                  FLAGS ${fast} "-GSHARED=1'b1")
pulsesim_verilate(Vpulsesim_inverters TOP pn_inverters FLAGS ${fast})
list(TRANSFORM PULSESIM_CHIPS PREPEND Vpulsesim_chip_ OUTPUT_VARIABLE classes)
pulsesim_models(pulsesim_fast_models
                CLASSES ${classes} Vpulsesim_encoder Vpulsesim_shared_encoder Vpulsesim_inverters)
target_compile_options(pulsesim_fast_models PRIVATE -O3)
