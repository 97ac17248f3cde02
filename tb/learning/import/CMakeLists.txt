pulsesim_test(import LINKS pulsesim_import pulsesim_onnx)
