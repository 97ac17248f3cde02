pulsesim_test(run)

# Sanitizers reserve terabytes of addresses.
set(cap "ulimit -v 200000 && ")
if(PULSESIM_SANITIZE)
  set(cap "")
endif()
target_compile_definitions(run_test PRIVATE
  PULSESIM_MEMORY_CAP="${cap}")
