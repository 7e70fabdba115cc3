signalbox_sources(sources ../demo)
add_library(signalbox_demo STATIC ${sources})
target_link_libraries(signalbox_demo PUBLIC signalbox_private_database signalbox_ui PRIVATE Qt6::Network)
qt_add_resources(signalbox_demo demo PREFIX /demo BASE ${PROJECT_SOURCE_DIR}/resources/demo
    FILES ${PROJECT_SOURCE_DIR}/resources/demo/definitions.yaml ${PROJECT_SOURCE_DIR}/resources/demo/incident.yaml
          ${PROJECT_SOURCE_DIR}/resources/demo/history.sql)
qt_add_resources(signalbox_demo demo_icons PREFIX /icons BASE ${PROJECT_SOURCE_DIR}/resources/demo
    FILES ${PROJECT_SOURCE_DIR}/resources/demo/received.svg)

add_executable(signalbox main.cpp)
target_link_libraries(signalbox PRIVATE signalbox_demo)
