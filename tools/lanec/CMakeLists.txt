add_executable(lanec main.cpp)
target_link_libraries(lanec PRIVATE pulsesim_chips pulsesim_lanes)
pulsesim_own_code(lanec)
