# find_package(Signalbox) gives Signalbox::engine. With COMPONENTS server it also gives Signalbox::server.

include(CMakeFindDependencyMacro)
foreach(dependency PostgreSQL CURL OpenSSL Threads spdlog yaml-cpp PkgConfig)
    find_dependency(${dependency})
endforeach()
find_dependency(ICU COMPONENTS uc i18n)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
include(${CMAKE_CURRENT_LIST_DIR}/engine.cmake)

if("server" IN_LIST Signalbox_FIND_COMPONENTS)
    include(${CMAKE_CURRENT_LIST_DIR}/server.cmake)
endif()
