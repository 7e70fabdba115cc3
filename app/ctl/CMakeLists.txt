find_package(CLI11 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(PostgreSQL REQUIRED)

signalbox_sources(sources .)
add_executable(signalboxctl ${sources})
target_link_libraries(signalboxctl PRIVATE signalbox_private_database signalbox_server signalbox_oversight
    CLI11::CLI11 PostgreSQL::PostgreSQL ICU::uc)
target_precompile_headers(signalboxctl PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <fmt/format.h> <boost/describe.hpp>)
