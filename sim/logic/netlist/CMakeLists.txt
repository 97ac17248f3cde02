pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
pulsesim_library(netlist LINKS pulsesim_support nlohmann_json::nlohmann_json PkgConfig::XXHASH)
target_compile_options(pulsesim_netlist PRIVATE -O1)
pulsesim_embed(pulsesim_netlist get_yosys_recipe BASE ${CMAKE_CURRENT_SOURCE_DIR}
               ${PULSESIM_YOSYS_RECIPE})
