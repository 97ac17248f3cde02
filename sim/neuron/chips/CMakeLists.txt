# The descriptor of each chip in PULSESIM_CHIPS, and the device factories that use them.
list(TRANSFORM PULSESIM_CHIPS REPLACE ".+" "PULSESIM_CHIP(\\0)\n" OUTPUT_VARIABLE lines)
list(JOIN lines "" lines)
file(CONFIGURE OUTPUT chip_list.inc CONTENT "${lines}")

pulsesim_library(chips LINKS pulsesim_chip pulsesim_model)
target_include_directories(pulsesim_chips PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pulsesim_chips PRIVATE pulsesim_fast_models)
