file(GLOB modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/*/*.v)
add_library(pulsesim_rtl_library STATIC)
pulsesim_embed(pulsesim_rtl_library get_rtl_library BASE ${PROJECT_SOURCE_DIR}/rtl ${modules})
set_property(GLOBAL APPEND PROPERTY PULSESIM_LIBRARIES pulsesim_rtl_library)
