find_package(PostgreSQL REQUIRED)
find_package(Qt6Keychain REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GRAPHVIZ REQUIRED IMPORTED_TARGET libgvc)

signalbox_sources(sources actions common forms reading session status tables)
add_library(signalbox_models STATIC ${sources})
# moc 6.4 cannot parse <concepts>, so it is told that it has read that header already.
set_target_properties(signalbox_models PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
target_include_directories(signalbox_models PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(signalbox_models
    PUBLIC signalbox_oversight Qt6::Core
    PRIVATE Qt6::Network Qt6::Sql PostgreSQL::PostgreSQL qt6keychain PkgConfig::GRAPHVIZ signalbox_server)
target_precompile_headers(signalbox_models PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <QtCore> <boost/describe.hpp>)
