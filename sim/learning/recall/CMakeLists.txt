pulsesim_library(recall LINKS pulsesim_cluster pulsesim_run)
target_compile_options(pulsesim_recall PRIVATE -O1 -ffp-contract=off)
