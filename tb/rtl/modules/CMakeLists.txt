# These modules each hold a whole chip, so they share two models, which only the tests compile.
foreach(name hosted wrappers)
  pulsesim_verilate(V${name} TOP pn_${name}
    FILES ${CMAKE_CURRENT_SOURCE_DIR}/wrappers.vlt ${CMAKE_CURRENT_SOURCE_DIR}/pn_${name}.v
    FLAGS --public-flat-rw --x-initial unique ${PULSESIM_COVERAGE_FLAGS})
endforeach()
pulsesim_models(pulsesim_wrapper_models CLASSES Vhosted Vwrappers)
set_target_properties(pulsesim_wrapper_models PROPERTIES EXCLUDE_FROM_ALL ON)
target_compile_options(pulsesim_wrapper_models PRIVATE -O0)

pulsesim_test(rtl LINKS pulsesim_modules pulsesim_selftest pulsesim_wrapper_models)
