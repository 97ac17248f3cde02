pulsesim_test(engines LINKS pulsesim_engines pulsesim_random_network rapidcheck)
# RapidCheck uses std::aligned_storage.
target_compile_options(engines_test PRIVATE -Wno-deprecated-declarations)
