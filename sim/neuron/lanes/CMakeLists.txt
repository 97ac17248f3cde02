# RTL -> Yosys -> lanec -> staged operation lists, which are embedded in the program.
pulsesim_netlist(independent_encoder TOP pn_input_encoder)
pulsesim_netlist(shared_encoder TOP pn_input_encoder PARAMETERS SHARED=1)
foreach(chip IN LISTS PULSESIM_CHIPS)
  pulsesim_netlist(chip_${chip} TOP pn_socket PARAMETERS "CHIP=\"${chip}\"")
  # The encoders are in the order of EncoderKind.
  set(netlists chip_${chip}.json independent_encoder.json shared_encoder.json)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${chip})
  add_custom_command(
    OUTPUT ${stem}_binary.lanes ${stem}_ternary.lanes
    COMMAND lanec ${chip} ${netlists}
    DEPENDS lanec ${netlists}
    COMMENT "Compiling the ${chip} chip to lane operations"
    VERBATIM)
  list(APPEND archives ${stem}_binary.lanes ${stem}_ternary.lanes)
endforeach()

pulsesim_library(board_lanes LINKS pulsesim_lanes pulsesim_board)
pulsesim_embed(pulsesim_board_lanes get_design_archives ${archives})
