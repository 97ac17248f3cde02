# Puts files inside the program, so that it works with the source tree gone.
include_guard()

# pulsesim_embed(<target> <function> [BASE <directory>] <file>...) adds to the target the definition
# of `std::map<std::string, std::string_view> pulsesim::<function>()`: the bytes of each file. The key
# is the file's path relative to BASE or, without BASE, its name up to the first dot.
function(pulsesim_embed target function)
  cmake_parse_arguments(arg "" "BASE" "" ${ARGN})
  set(arrays "")
  set(entries "")
  set(index 0)
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    if(arg_BASE)
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${arg_BASE} OUTPUT_VARIABLE key)
    else()
      cmake_path(GET file STEM key)
    endif()
    string(APPEND arrays "static const unsigned char kFile${index}[] = {\n#embed \"${file}\"\n};\n")
    string(APPEND entries
           "    {\"${key}\", {reinterpret_cast<const char*>(kFile${index}), sizeof kFile${index}}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.generated.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "#include <map>\n#include <string>\n${arrays}
namespace pulsesim {\nstd::map<std::string, std::string_view> ${function}() {
  return {\n${entries}  };\n}\n}\n" @ONLY)
  target_sources(${target} PRIVATE ${source})
  # #embed is C23 and C++26; GCC and Clang accept it in C++23 with a warning.
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${arg_UNPARSED_ARGUMENTS}"
                              COMPILE_OPTIONS "-O0;-w" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
