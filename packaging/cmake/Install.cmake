# What is installed, in three components, and the Debian package that CPack makes of each.

include(CMakePackageConfigHelpers)
set(linux ${PROJECT_SOURCE_DIR}/packaging/linux)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Signalbox)

foreach(library engine server)
    if(TARGET signalbox_${library})
        set_target_properties(signalbox_${library} PROPERTIES EXPORT_NAME ${library})
        install(TARGETS signalbox_${library} EXPORT ${library} COMPONENT library
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(EXPORT ${library} NAMESPACE Signalbox:: DESTINATION ${config_folder} COMPONENT library)
    endif()
endforeach()

# The public API: signalbox.h, typed/typed.h, server/server.h and what they include. A header that is listed here is a promise.
set(public_headers
    signalbox.h
    core/errors.h core/ids.h core/json.h core/time.h
    database/connection.h database/database.h database/migrations.h database/parameters.h database/result.h
    definitions/definitions.h definitions/event_definition.h
    effects/delivery_actions.h effects/effect_ledger.h
    events/client.h
    maintenance/maintenance.h tasks/queue_actions.h replay/replay.h rehearsal/rehearsal.h
    tasks/context.h tasks/task.h
    typed/fields.h typed/typed.h typed/values.h
    worker/worker.h)
foreach(header IN LISTS public_headers)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES engine/runtime/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/signalbox/${folder} COMPONENT library)
endforeach()
install(FILES engine/server/server.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/signalbox/server COMPONENT library)
write_basic_package_version_file(SignalboxConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES packaging/cmake/SignalboxConfig.cmake ${PROJECT_BINARY_DIR}/SignalboxConfigVersion.cmake
    DESTINATION ${config_folder} COMPONENT library)
install(FILES resources/examples/payment.cpp resources/examples/typed_payment.cpp resources/examples/handler.py
    DESTINATION ${CMAKE_INSTALL_DATADIR}/signalbox/examples COMPONENT library)

if(TARGET signalboxctl)
    install(TARGETS signalboxctl COMPONENT worker)
    install(FILES ${linux}/signalbox-worker.service ${linux}/signalbox-worker.socket
        DESTINATION lib/systemd/system COMPONENT worker)
    install(FILES ${linux}/signalboxctl.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT worker)
    install(DIRECTORY resources/recipes DESTINATION ${CMAKE_INSTALL_DATADIR}/signalbox COMPONENT worker)
    install(FILES ${linux}/worker.env packaging/prometheus/alerts.yml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/signalbox COMPONENT worker)
    install(FILES resources/examples/orders.yaml resources/examples/nginx.conf
        DESTINATION ${CMAKE_INSTALL_DATADIR}/signalbox/examples COMPONENT worker)
    install(DIRECTORY resources/examples/billing resources/examples/node
        DESTINATION ${CMAKE_INSTALL_DATADIR}/signalbox/examples COMPONENT worker PATTERN node_modules EXCLUDE)
    install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/signalbox-worker COMPONENT worker)
    install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/signalbox-worker COMPONENT worker)
endif()

if(TARGET signalbox)
    install(TARGETS signalbox COMPONENT console)
    install(FILES ${linux}/signalbox.desktop ${linux}/signalbox-link.desktop
        DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT console)
    install(FILES ${linux}/org.signalbox.console.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo
        COMPONENT console)
    install(FILES resources/icons/signalbox.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
        COMPONENT console)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Signalbox" CACHE STRING "The Maintainer field of the packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_CONSOLE_PACKAGE_NAME signalbox)
set(CPACK_DEBIAN_CONSOLE_DESCRIPTION "The desktop console, with a private database and a demo.")
# Plugins and the server are loaded or run, not linked, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_CONSOLE_PACKAGE_DEPENDS
    "postgresql (>= 15), libqt6sql6-psql, libqt6svg6, qt6-qpa-plugins, fonts-inter, ca-certificates")
set(CPACK_DEBIAN_CONSOLE_PACKAGE_RECOMMENDS "signalbox-worker, openssh-client")

set(CPACK_DEBIAN_WORKER_PACKAGE_NAME signalbox-worker)
set(CPACK_DEBIAN_WORKER_DESCRIPTION "signalboxctl and its systemd unit. It needs no Qt.")
set(CPACK_DEBIAN_WORKER_PACKAGE_DEPENDS ca-certificates)
set(CPACK_DEBIAN_WORKER_PACKAGE_SUGGESTS "postgresql (>= 15)")
set(CPACK_DEBIAN_WORKER_PACKAGE_CONTROL_EXTRA ${linux}/prerm)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libsignalbox-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ library, its headers and its CMake package.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "libpq-dev, libssl-dev, libcurl4-openssl-dev, libspdlog-dev, libyaml-cpp-dev, libpcre2-dev, libicu-dev, \
libcctz-dev, libboost1.81-dev, pkg-config")
include(CPack)
