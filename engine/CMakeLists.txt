find_package(PostgreSQL REQUIRED)
find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)

# Headers are included as signalbox/…, here and once installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/signalbox SYMBOLIC)

file(GLOB_RECURSE sql_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sql/*.sql)
file(CONFIGURE OUTPUT sql_files.txt CONTENT "${sql_files}")
add_custom_command(
    OUTPUT embedded_sql.cpp
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/sql -DOUTPUT=embedded_sql.cpp
            -P ${PROJECT_SOURCE_DIR}/packaging/cmake/EmbedSql.cmake
    DEPENDS ${sql_files} ${CMAKE_CURRENT_BINARY_DIR}/sql_files.txt ${PROJECT_SOURCE_DIR}/packaging/cmake/EmbedSql.cmake)

signalbox_sources(sources core database http yaml services events channels sources spool tasks workflows effects definitions
    operations worker)
add_library(signalbox_engine STATIC ${sources} embedded_sql.cpp)
add_library(Signalbox::engine ALIAS signalbox_engine)
target_compile_features(signalbox_engine PUBLIC cxx_std_20)
target_compile_definitions(signalbox_engine PRIVATE SIGNALBOX_VERSION="${PROJECT_VERSION}")
target_include_directories(signalbox_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(signalbox_engine
    PUBLIC Threads::Threads spdlog::spdlog
    PRIVATE PostgreSQL::PostgreSQL CURL::libcurl OpenSSL::Crypto yaml-cpp PkgConfig::PCRE2 ICU::i18n ICU::uc cctz)
target_precompile_headers(signalbox_engine PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <fmt/format.h>)

if(SIGNALBOX_CLI OR SIGNALBOX_CONSOLE OR SIGNALBOX_TESTS)
    add_subdirectory(oversight)
endif()
