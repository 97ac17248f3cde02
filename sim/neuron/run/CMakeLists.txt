pulsesim_library(run LINKS pulsesim_engines pulsesim_plot nlohmann_json::nlohmann_json)
