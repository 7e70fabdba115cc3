# A user's project. It takes Signalbox from the git repository SIGNALBOX_GIT if that is given, else as installed.
cmake_minimum_required(VERSION 3.25)
project(Payment LANGUAGES CXX)

if(SIGNALBOX_GIT)
    include(FetchContent)
    FetchContent_Declare(Signalbox GIT_REPOSITORY ${SIGNALBOX_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(Signalbox)
else()
    find_package(Signalbox 0.2 REQUIRED)
endif()

add_executable(payment payment.cpp)
target_link_libraries(payment PRIVATE Signalbox::engine)
add_executable(typed_payment EXCLUDE_FROM_ALL typed_payment.cpp)
target_link_libraries(typed_payment PRIVATE Signalbox::engine)
