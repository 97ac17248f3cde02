pulsesim_module(pn_distance READ_ONLY)
pulsesim_module(pn_shared_encoder TOP pn_input_encoder PARAMETERS "SHARED=1'b1")
pulsesim_module(pn_selector)
pulsesim_module(pn_center_follower)
