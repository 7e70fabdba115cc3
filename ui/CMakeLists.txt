find_library(QSCINTILLA qscintilla2_qt6 REQUIRED)

signalbox_sources(sources dialogs pages shell theme widgets window)
add_library(signalbox_ui STATIC ${sources})
# moc 6.4 cannot parse <concepts>, so it is told that it has read that header already.
set_target_properties(signalbox_ui PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
target_link_libraries(signalbox_ui PUBLIC signalbox_models Qt6::DBus Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg ${QSCINTILLA})
target_precompile_headers(signalbox_ui PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <QtWidgets>
    ${PROJECT_SOURCE_DIR}/models/session/session.h)

file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg
    ${PROJECT_SOURCE_DIR}/resources/recipes/*.yaml ${PROJECT_SOURCE_DIR}/resources/style/*)
qt_add_resources(signalbox_ui console PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
