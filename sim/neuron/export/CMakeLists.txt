pulsesim_library(export LINKS pulsesim_board)
target_compile_options(pulsesim_export PRIVATE -O1)

set(modules ${PULSESIM_RTL})
list(FILTER modules INCLUDE REGEX "/rtl/(common|chip1995|plus|distance|board)/[^/]*$")
list(FILTER modules EXCLUDE REGEX "/pn_pads.v$")
pulsesim_embed(pulsesim_export board_rtl ${modules})
