file(GLOB proofs CONFIGURE_DEPENDS *.sv)
foreach(proof IN LISTS proofs)
  cmake_path(GET proof STEM name)
  add_test(NAME formal.${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/formal.sh ${name})
  set_tests_properties(formal.${name} PROPERTIES
                       ENVIRONMENT "YOSYS=${YOSYS};BUILD=${PROJECT_BINARY_DIR}")
endforeach()
