# The upgrade steps of CHANGELOG.md, for the CMakeLists.txt of this release's program.
s/find_package(Signalbox 0\.1 .*/find_package(Signalbox 0.2 REQUIRED COMPONENTS server)\nfind_package(Qt6 REQUIRED COMPONENTS Core)/
s/Signalbox::server/Signalbox::server Qt6::Core/
