# Installs the notices of the third-party code that is compiled into the program and the libraries,
# in <documentation directory>/third-party. They are copied from the build machine, so that they
# match the versions that were used.
set(notice_directory ${PROJECT_BINARY_DIR}/third-party)
file(REMOVE_RECURSE ${notice_directory})
set(notice_index "# Third-party code\n
pulsesim's binaries contain code from these projects: whole libraries, or the inline code of their
headers. Each notice is in the file of that name. The licences to which they refer are in
`licenses`.\n\n")

# pulsesim_add_notice(<name> <file>) copies the file or, from a C source, its
# leading comment.
function(pulsesim_add_notice name file)
  set(notice_index "${notice_index}- ${name}\n" PARENT_SCOPE)
  if(NOT EXISTS "${file}")
    message(STATUS "The package will lack the notice of ${name}: there is no ${file}")
    return()
  endif()
  file(READ ${file} text)
  if(file MATCHES "\\.(c|cpp)$")
    string(FIND "${text}" "*/" end)
    string(SUBSTRING "${text}" 0 ${end} text)
  endif()
  file(WRITE ${notice_directory}/${name}.txt "${text}")
endfunction()

set(doc /usr/share/doc)
file(GLOB boost_notices ${doc}/libboost[0-9]*-dev/copyright)
list(POP_BACK boost_notices boost_notice)
pulsesim_add_notice(AsmJit ${doc}/libasmjit-dev/copyright)
pulsesim_add_notice(Boost "${boost_notice}")
pulsesim_add_notice(CLI11 ${doc}/libcli11-dev/copyright)
pulsesim_add_notice(Eigen ${doc}/libeigen3-dev/copyright)
pulsesim_add_notice(fmt ${doc}/libfmt-dev/copyright)
pulsesim_add_notice(muparser ${doc}/libmuparser-dev/copyright)
pulsesim_add_notice(nlohmann-json ${doc}/nlohmann-json3-dev/copyright)
pulsesim_add_notice(oneTBB ${doc}/libtbb-dev/copyright)
pulsesim_add_notice(ONNX ${doc}/libonnx-dev/copyright)
pulsesim_add_notice(PEGTL ${doc}/tao-pegtl-dev/copyright)
pulsesim_add_notice(protobuf ${doc}/libprotobuf-dev/copyright)
pulsesim_add_notice(SystemC ${doc}/libsystemc-dev/copyright)
pulsesim_add_notice(tomlplusplus ${doc}/libtomlplusplus-dev/copyright)
pulsesim_add_notice(Verilator ${doc}/verilator/copyright)
pulsesim_add_notice(xxHash ${doc}/libxxhash-dev/copyright)

# The FST writer comes with Verilator, under licences of its own.
set(include ${VERILATOR_ROOT}/include)
if(EXISTS ${include}/fstcpp)
  pulsesim_add_notice(fstcpp ${include}/fstcpp/LICENSE)
else()
  pulsesim_add_notice(fstapi ${include}/gtkwave/fstapi.c)
  pulsesim_add_notice(FastLZ ${include}/gtkwave/fastlz.c)
  pulsesim_add_notice(LZ4 ${include}/gtkwave/lz4.c)
endif()

# The program links libstdc++ statically. A compiler outside /usr keeps the notice in its own prefix.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.a
                OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REGEX REPLACE "/lib/gcc/.*" "/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION" gcc_notice
                     "${library}")
if(gcc_notice STREQUAL library OR NOT EXISTS ${gcc_notice})
  set(gcc_notice ${doc}/libstdc++6/copyright)
endif()
pulsesim_add_notice(libstdc++ ${gcc_notice})

file(WRITE ${notice_directory}/README.md "${notice_index}")
foreach(license Apache-2.0 GPL-3 LGPL-3 MPL-2.0)
  install(FILES /usr/share/common-licenses/${license} OPTIONAL
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party/licenses)
endforeach()
install(DIRECTORY ${notice_directory} DESTINATION ${CMAKE_INSTALL_DOCDIR})
