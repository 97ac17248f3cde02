# Each file NAME_command.cpp defines add_NAME_command(), which main.cpp calls.
file(GLOB commands RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_command.cpp)
list(TRANSFORM commands REPLACE "(.*)_command.cpp" "PULSESIM_COMMAND(\\1)\n")
list(JOIN commands "" commands)
file(CONFIGURE OUTPUT command_list.inc CONTENT "${commands}")

pulsesim_get_sources(sources)
add_executable(pulsesim ${sources})
get_property(libraries GLOBAL PROPERTY PULSESIM_LIBRARIES)
target_link_libraries(pulsesim PRIVATE ${libraries} nlohmann_json::nlohmann_json)
target_include_directories(pulsesim PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(pulsesim PRIVATE PULSESIM_VERSION="${PROJECT_VERSION}")
set_target_properties(pulsesim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
pulsesim_own_code(pulsesim)

# Debian 12's C++ run-time library is older than the compiler, so the program carries its own.
# libgcc stays shared: exceptions from shared libraries need one unwinder.
if(NOT PULSESIM_SANITIZE)
  target_link_options(pulsesim PRIVATE -static-libstdc++)
endif()

# Option parsing is cold, and takes twice as long to compile at -O1. A run's report can be hundreds
# of megabytes.
target_compile_options(pulsesim PRIVATE -Og)
set_source_files_properties(run_report.cpp PROPERTIES COMPILE_OPTIONS -O2)
