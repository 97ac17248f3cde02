# Turns the RTL into C++ models.

file(GLOB PULSESIM_RTL CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/*/*.v)
list(FILTER PULSESIM_RTL EXCLUDE REGEX "/rtl/para/[^/]*$")  # no chip or block instantiates PARA

execute_process(COMMAND ${VERILATOR} --getenv VERILATOR_ROOT OUTPUT_VARIABLE VERILATOR_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

add_library(pulsesim_verilated STATIC ${VERILATOR_ROOT}/include/verilated.cpp
                                      ${VERILATOR_ROOT}/include/verilated_threads.cpp)
target_include_directories(pulsesim_verilated SYSTEM PUBLIC
  $<BUILD_INTERFACE:${VERILATOR_ROOT}/include> $<BUILD_INTERFACE:${VERILATOR_ROOT}/include/vltstd>)
target_compile_options(pulsesim_verilated PRIVATE -w)
target_link_libraries(pulsesim_verilated PUBLIC Threads::Threads atomic)

# pulsesim_verilate(<class> TOP <module> [FILES <file>...] [FLAGS <flag>...]) writes the model to
# <class>/<class>.h and <class>/<class>.all.h, its whole source, in this directory's build tree.
# FILES are read as well as the RTL.
function(pulsesim_verilate class)
  cmake_parse_arguments(arg "" "TOP" "FILES;FLAGS" ${ARGN})
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${class})
  add_custom_command(
    OUTPUT ${directory}/${class}.all.h
    BYPRODUCTS ${directory}/${class}.h
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/verilate.sh ${VERILATOR} ${directory} ${class}
            --top-module ${arg_TOP} ${arg_FLAGS} ${arg_FILES} ${PULSESIM_RTL}
    DEPENDS ${PULSESIM_RTL} ${arg_FILES} ${PROJECT_SOURCE_DIR}/scripts/verilate.sh
    COMMENT "Verilating ${class}"
    VERBATIM)
endfunction()

# pulsesim_models(<target> CLASSES <class>... [CODE <text>]) compiles those models, and then the
# text, as one file: reading Verilator's headers takes longer than compiling a small model.
function(pulsesim_models target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "CODE" "CLASSES")
  set(text "")
  set(sources "")
  foreach(class IN LISTS arg_CLASSES)
    string(APPEND text "#include \"${class}/${class}.all.h\"\n")
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${class}/${class}.all.h)
  endforeach()
  file(CONFIGURE OUTPUT ${target}.generated.cpp CONTENT "${text}${arg_CODE}" @ONLY)
  add_library(${target} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${target}.generated.cpp ${sources})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
  target_compile_options(${target} PRIVATE -w)
  target_link_libraries(${target} PUBLIC pulsesim_verilated)
endfunction()
