# What `make install` and `make package` hold.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS pulsesim)
install(DIRECTORY rtl examples DESTINATION ${CMAKE_INSTALL_DATADIR}/pulsesim)
install(FILES pulsesim.core DESTINATION ${CMAKE_INSTALL_DATADIR}/pulsesim)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
include(cmake/notices.cmake)

add_custom_command(
  OUTPUT pulsesim.1
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/manual_page.sh $<TARGET_FILE:pulsesim> > pulsesim.1
  DEPENDS pulsesim scripts/manual_page.sh
  VERBATIM)
add_custom_target(manual_page ALL DEPENDS pulsesim.1)
install(FILES ${PROJECT_BINARY_DIR}/pulsesim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The SystemC chip, as pulsesim::chip.
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/pulsesim)
install(TARGETS pulsesim_systemc_chip pulsesim_chips pulsesim_chip pulsesim_model
                pulsesim_fast_models pulsesim_verilated
        EXPORT pulsesim-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pulsesim)
foreach(header sim/neuron/chip/devices.h sim/neuron/chip/chip.h sim/systemc/chip_module.h)
  cmake_path(GET header PARENT_PATH header_directory)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pulsesim/${header_directory})
endforeach()
# The headers keep their released paths too, with their names in the namespace pulsesim.
file(CONFIGURE OUTPUT forwarding_header.h CONTENT "#pragma once
#include \"sim/neuron/chip/devices.h\"
namespace pulsesim { using namespace neuron; }\n")
install(FILES ${PROJECT_BINARY_DIR}/forwarding_header.h RENAME devices.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pulsesim/sim/board)
install(FILES ${PROJECT_BINARY_DIR}/forwarding_header.h RENAME chip.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pulsesim/sim/network)
install(EXPORT pulsesim-targets NAMESPACE pulsesim:: DESTINATION ${package_directory})
write_basic_package_version_file(pulsesim-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/pulsesim-config.cmake cmake/systemc.cmake
              ${PROJECT_BINARY_DIR}/pulsesim-config-version.cmake
        DESTINATION ${package_directory})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pulsesim project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gtkwave, libsystemc-dev, ngspice, verilator")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS yosys)
include(CPack)
