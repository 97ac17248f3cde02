find_package(ZLIB REQUIRED)
pulsesim_library(network LINKS pulsesim_chips pulsesim_support tomlplusplus::tomlplusplus)
target_link_libraries(pulsesim_network PRIVATE ZLIB::ZLIB)
