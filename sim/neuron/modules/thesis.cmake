# What the thesis's parts need beyond the chip's modules. sim/neuron/parts gives them their names.
pulsesim_module(pn_frame_counter_80 TOP pn_frame_counter PARAMETERS LENGTH=80)
pulsesim_module(pn_weight_counter_5 TOP pn_weight_counter PARAMETERS WIDTH=5 "SIGNED=1'b0")
pulsesim_module(pn_weight_encoder)
