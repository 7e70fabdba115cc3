cmake_minimum_required(VERSION 3.25)
project(Released LANGUAGES CXX)

find_package(Signalbox 0.2 REQUIRED)

add_executable(released released.cpp)
target_link_libraries(released PRIVATE Signalbox::engine)
