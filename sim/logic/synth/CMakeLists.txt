include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
pulsesim_library(synth LINKS pulsesim_netlist pulsesim_support)
target_compile_options(pulsesim_synth PRIVATE -O1)

set(recipe area.abc blocks.ys buffer.ys cells.ys check.ys counter.abc effort.ys flat.ys general.abc generic.ys
           invert.ys share.ys)
list(TRANSFORM recipe PREPEND ${PROJECT_SOURCE_DIR}/scripts/yosys/)
pulsesim_embed(pulsesim_synth get_synthesis_recipe BASE ${PROJECT_SOURCE_DIR}/scripts/yosys ${recipe})
