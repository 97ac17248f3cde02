include_guard()

# pulsesim_fuzzer(<name> <library>) makes <name>_fuzzer from this directory's fuzz_target.cpp. Only
# scripts/fuzz.sh links it. Other builds keep its source compiling and under the lint.
function(pulsesim_fuzzer name library)
  if(PULSESIM_SANITIZE MATCHES fuzzer)
    add_executable(${name}_fuzzer fuzz_target.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT EXCLUDE_FROM_ALL fuzz_target.cpp)
    add_dependencies(tests ${name}_fuzzer)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE ${library})
  pulsesim_own_code(${name}_fuzzer)
endfunction()
