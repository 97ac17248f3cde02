find_package(pegtl REQUIRED GLOBAL)

pulsesim_library(syntax LINKS pulsesim_support taocpp::pegtl)
target_compile_options(pulsesim_syntax PRIVATE -O1)
