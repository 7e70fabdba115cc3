# Apart from signalbox_engine, so that a program which only emits or runs tasks does not compile Boost.Beast.
signalbox_sources(sources .)
add_library(signalbox_server STATIC ${sources})
add_library(Signalbox::server ALIAS signalbox_server)
signalbox_headers_as(signalbox_server signalbox/server)
target_link_libraries(signalbox_server PUBLIC signalbox_engine PRIVATE OpenSSL::SSL)
target_precompile_headers(signalbox_server PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <fmt/format.h> network.h)
