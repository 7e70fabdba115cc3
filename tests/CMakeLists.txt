find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Test)

# Optimising the tests themselves would only cost build time.
add_compile_options(-O0)

signalbox_sources(sources support)
add_library(signalbox_test_support STATIC ${sources})
target_link_libraries(signalbox_test_support PUBLIC signalbox_private_database signalbox_oversight Qt6::Network Qt6::Test)
target_compile_definitions(signalbox_test_support PUBLIC
    SIGNALBOX_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SIGNALBOX_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
target_precompile_headers(signalbox_test_support PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <QtCore> <QTest>)

# One executable from the given folders, and one CTest test for each SIGNALBOX_TEST(Class) in them.
function(signalbox_test_suite target)
    signalbox_sources(sources ${ARGN})
    add_executable(${target} ${sources})
    # moc 6.4 cannot parse <concepts>, so it is told that it has read that header already.
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
    target_link_libraries(${target} PRIVATE signalbox_test_support)
    add_custom_command(TARGET ${target} PRE_LINK VERBATIM
        COMMAND ${CMAKE_COMMAND} "-DSOURCES=${sources}" -DMOC_FOLDER=${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/include
                -P ${CMAKE_CURRENT_SOURCE_DIR}/check_cases.cmake)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} registrations REGEX "^SIGNALBOX_TEST\\(")
        foreach(registration IN LISTS registrations)
            string(REGEX REPLACE ".*\\((.*)\\).*" "\\1" class "${registration}")
            add_test(NAME ${class} COMMAND ${target} ${class})
            set_tests_properties(${class} PROPERTIES TIMEOUT 600 LABELS ${target})
        endforeach()
    endforeach()
endfunction()

signalbox_test_suite(engine_tests engine)
add_dependencies(engine_tests full_disk)
target_precompile_headers(engine_tests PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <QtCore> <QTest>)

# These drive the server, signalboxctl and PostgreSQL set-ups from outside.
find_package(Qt6 REQUIRED COMPONENTS WebSockets)
signalbox_test_suite(system_tests system)
add_dependencies(system_tests signalboxctl)
# It compiles the whole library, which on a busy machine takes longer than Qt Test allows a case.
set_tests_properties(PackagingTest PROPERTIES TIMEOUT 1200 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1200000)
target_sources(system_tests PRIVATE engine/main.cpp)
target_link_libraries(system_tests PRIVATE signalbox_server Qt6::WebSockets)
target_precompile_headers(system_tests PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <future> <QtCore> <QTest>
    ${PROJECT_SOURCE_DIR}/tests/support/test_database.h)

add_subdirectory(faults)
add_subdirectory(bench/engine)

if(SIGNALBOX_CONSOLE)
    signalbox_test_suite(console_tests console)
    target_link_libraries(console_tests PRIVATE signalbox_demo signalbox_ui)
    add_dependencies(console_tests signalbox)
    target_precompile_headers(console_tests PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <QtWidgets> <QTest>)
    add_subdirectory(bench/console)
endif()
