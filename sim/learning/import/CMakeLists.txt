# Debian's ONNX schema, on protobuf's static lite run time. Loading the shared libonnx_proto would
# add about 3 ms to the start of every command.
find_file(ONNX_SCHEMA onnx/onnx.proto REQUIRED)
find_program(PROTOC protoc REQUIRED)
find_library(PROTOBUF_LITE_LIBRARY NAMES libprotobuf-lite.a protobuf-lite REQUIRED)
cmake_path(GET ONNX_SCHEMA PARENT_PATH schema_directory)
add_custom_command(OUTPUT onnx.pb.cc onnx.pb.h DEPENDS ${ONNX_SCHEMA}
                   COMMAND ${PROTOC} --cpp_out=lite:. -I${schema_directory} ${ONNX_SCHEMA})
add_library(pulsesim_onnx STATIC onnx.pb.cc)
target_include_directories(pulsesim_onnx SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pulsesim_onnx PUBLIC ${PROTOBUF_LITE_LIBRARY})
target_compile_options(pulsesim_onnx PRIVATE -O0 -w)

pulsesim_library(import LINKS pulsesim_train)
target_link_libraries(pulsesim_import PRIVATE pulsesim_onnx)
target_compile_options(pulsesim_import PRIVATE -O1 -ffp-contract=off)
