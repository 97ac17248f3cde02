pulsesim_library(support LINKS fmt::fmt Boost::headers TBB::tbb ${CSV_LIBRARY})

if(PULSESIM_SANITIZE MATCHES thread)
  set_source_files_properties(tasks.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread
                              COMPILE_DEFINITIONS PULSESIM_THREAD_SANITIZER)
endif()

# Optimising Boost.Math's templates takes several seconds, and these functions are cold.
set_source_files_properties(statistics.cpp PROPERTIES COMPILE_OPTIONS -O0
                            SKIP_UNITY_BUILD_INCLUSION ON)
