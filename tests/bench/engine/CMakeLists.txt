signalbox_sources(sources .)
add_executable(engine_bench EXCLUDE_FROM_ALL ${sources})
target_compile_options(engine_bench PRIVATE -O2)
target_link_libraries(engine_bench PRIVATE signalbox_server signalbox_test_support)
