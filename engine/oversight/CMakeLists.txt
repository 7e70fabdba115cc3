# What the console and the command line share: what an operator sees and does. It is not installed.
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
signalbox_sources(sources .)
add_library(signalbox_oversight STATIC ${sources})
signalbox_headers_as(signalbox_oversight signalbox/oversight)
target_link_libraries(signalbox_oversight PUBLIC signalbox_engine PRIVATE ZLIB::ZLIB ICU::uc ${CSV_LIBRARY})
target_precompile_headers(signalbox_oversight PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <fmt/format.h> <boost/describe.hpp>)
