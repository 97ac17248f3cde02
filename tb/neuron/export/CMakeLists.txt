pulsesim_test(export SOURCES export_test.cpp LINKS pulsesim_random_network)
