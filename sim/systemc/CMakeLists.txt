pulsesim_library(systemc_chip SOURCES chip_module.cpp
                 LINKS pulsesim_chips PkgConfig::systemc)
target_compile_features(pulsesim_systemc_chip PUBLIC cxx_std_23)
set_target_properties(pulsesim_systemc_chip PROPERTIES EXPORT_NAME chip)
add_library(pulsesim::chip ALIAS pulsesim_systemc_chip)
