find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_custom_target(tests)

# pulsesim_test(<name> [SOURCES <file>...] [LINKS <target>...]) makes the GoogleTest program
# <name>_test. CTest runs each of its tests in a process of its own, as <name>.Suite.Test.
function(pulsesim_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINKS" ${ARGN})
  pulsesim_get_sources(sources ${arg_SOURCES})
  add_executable(${name}_test EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${name}_test PRIVATE pulsesim_test_harness ${arg_LINKS} GTest::gtest_main)
  target_compile_options(${name}_test PRIVATE -O0)
  pulsesim_own_code(${name}_test)
  add_dependencies(tests ${name}_test)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT RC_PARAMS=seed=1995
                       ENVIRONMENT_MODIFICATION PULSESIM_CACHE=set:${PROJECT_BINARY_DIR}/cache)
endfunction()
