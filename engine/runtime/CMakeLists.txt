# Signalbox::engine: all that emits, dispatches, runs and delivers.
file(GLOB_RECURSE sql_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sql/*.sql)
file(CONFIGURE OUTPUT sql_files.txt CONTENT "${sql_files}")
add_custom_command(
    OUTPUT embedded_sql.cpp
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/sql -DOUTPUT=embedded_sql.cpp
            -P ${PROJECT_SOURCE_DIR}/packaging/cmake/EmbedSql.cmake
    DEPENDS ${sql_files} ${CMAKE_CURRENT_BINARY_DIR}/sql_files.txt ${PROJECT_SOURCE_DIR}/packaging/cmake/EmbedSql.cmake)

signalbox_sources(sources .)
add_library(signalbox_engine STATIC ${sources} embedded_sql.cpp)
add_library(Signalbox::engine ALIAS signalbox_engine)
target_compile_features(signalbox_engine PUBLIC cxx_std_20)
target_compile_definitions(signalbox_engine PRIVATE SIGNALBOX_VERSION="${PROJECT_VERSION}")
signalbox_headers_as(signalbox_engine signalbox)
target_link_libraries(signalbox_engine
    PUBLIC Threads::Threads spdlog::spdlog
    PRIVATE PostgreSQL::PostgreSQL CURL::libcurl OpenSSL::Crypto yaml-cpp PkgConfig::PCRE2 ICU::i18n ICU::uc cctz)
target_precompile_headers(signalbox_engine PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <fmt/format.h>)
