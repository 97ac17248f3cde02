# The FST writer comes with Verilator: fstapi in older releases, fstcpp in current ones.
find_package(ZLIB REQUIRED)
set(include ${VERILATOR_ROOT}/include)
if(EXISTS ${include}/fstcpp)
  find_library(LZ4_LIBRARY lz4 REQUIRED)
  add_library(pulsesim_fst STATIC ${include}/fstcpp/fstcpp_writer.cpp
                                  ${include}/fstcpp/fstcpp_variable_info.cpp)
  target_link_libraries(pulsesim_fst PRIVATE ${LZ4_LIBRARY})
  # One of its debugging checks would abort when the disk is full. fst_format.cpp reports that.
  file(CONFIGURE OUTPUT no_abort.h CONTENT "#include <fstcpp/fstcpp_assertion.h>
#undef FST_DCHECK_EQ\n#define FST_DCHECK_EQ(a, b)\n")
  target_compile_options(pulsesim_fst PRIVATE -include ${CMAKE_CURRENT_BINARY_DIR}/no_abort.h)
else()
  add_library(pulsesim_fst STATIC ${include}/gtkwave/fstapi.c ${include}/gtkwave/fastlz.c
                                  ${include}/gtkwave/lz4.c)
  target_compile_definitions(pulsesim_fst PRIVATE FST_CONFIG_INCLUDE="fst_config.h")
  # See fst_scratch.h. The system's headers come first, so that their declarations keep their names.
  file(CONFIGURE OUTPUT scratch_functions.h CONTENT "#define _GNU_SOURCE 1
#include <stdio.h>\n#include <sys/mman.h>
typeof(tmpfile) pulsesim_open_scratch_file;\n#define tmpfile pulsesim_open_scratch_file
typeof(mmap) pulsesim_map_scratch_file;\n#define mmap pulsesim_map_scratch_file\n")
  target_compile_options(pulsesim_fst PRIVATE -include ${CMAKE_CURRENT_BINARY_DIR}/scratch_functions.h)
endif()
target_include_directories(pulsesim_fst SYSTEM PUBLIC $<BUILD_INTERFACE:${include}>)
target_compile_options(pulsesim_fst PRIVATE -w -O2 -fno-sanitize=undefined)
target_link_libraries(pulsesim_fst PRIVATE ZLIB::ZLIB)

pulsesim_library(trace LINKS pulsesim_support pulsesim_fst)
