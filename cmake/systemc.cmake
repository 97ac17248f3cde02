# Defines PkgConfig::systemc, for this build and for the installed package.
pkg_check_modules(systemc REQUIRED IMPORTED_TARGET GLOBAL systemc)

# SystemC links only with code that names the standard that the library was built with.
set(PULSESIM_SYSTEMC_STANDARD 201703L CACHE STRING "The __cplusplus of the SystemC library")
set_property(TARGET PkgConfig::systemc APPEND PROPERTY
             INTERFACE_COMPILE_DEFINITIONS SC_CPLUSPLUS=${PULSESIM_SYSTEMC_STANDARD})
