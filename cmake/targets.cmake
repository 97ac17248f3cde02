# How the project's own C++ is compiled.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 OR
   CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "pulsesim needs GCC 16 or Clang 22, but ${CMAKE_CXX_COMPILER} is version "
                      "${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
if(PULSESIM_SANITIZE)
  add_compile_options(-fsanitize=${PULSESIM_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${PULSESIM_SANITIZE})
endif()

function(pulsesim_own_code target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         $<$<BOOL:${PULSESIM_WERROR}>:-Werror>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PULSESIM_UNITY} UNITY_BUILD_BATCH_SIZE 0
                        UNITY_BUILD_RELOCATABLE ON)
endfunction()

# Sets <variable> to the given files or, if there are none, to this directory's *.cpp.
function(pulsesim_get_sources variable)
  set(sources ${ARGN})
  if(NOT sources)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# pulsesim_library(<name> [SOURCES <file>...] [LINKS <target>...]) makes the library pulsesim_<name>.
function(pulsesim_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINKS" ${ARGN})
  pulsesim_get_sources(sources ${arg_SOURCES})
  add_library(pulsesim_${name} STATIC ${sources})
  target_link_libraries(pulsesim_${name} PUBLIC ${arg_LINKS})
  pulsesim_own_code(pulsesim_${name})
  set_property(GLOBAL APPEND PROPERTY PULSESIM_LIBRARIES pulsesim_${name})
endfunction()

# Adds every directory below <root> that has a CMakeLists.txt, except those that follow.
function(pulsesim_add_directories root)
  file(GLOB_RECURSE directories RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${root}/CMakeLists.txt)
  list(TRANSFORM directories REPLACE "/CMakeLists.txt$" "")
  list(REMOVE_ITEM directories ${ARGN})
  list(SORT directories)
  foreach(directory IN LISTS directories)
    add_subdirectory(${directory})
  endforeach()
endfunction()
