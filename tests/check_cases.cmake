# Script: fails unless every test case in SOURCES will run. moc does not know raw strings, so it can lose its place in
# one, and then it leaves out the cases that follow without a word. MOC_FOLDER has what it made of each source.
cmake_minimum_required(VERSION 3.25)

foreach(source IN LISTS SOURCES)
    file(READ ${source} text)
    if(NOT text MATCHES "private (slots|Q_SLOTS):(.*)")
        continue()
    endif()
    set(cases "${CMAKE_MATCH_2}")
    if(NOT cases MATCHES "\nSIGNALBOX_TEST\\(")
        message(SEND_ERROR "${source} has test cases, but no SIGNALBOX_TEST line to run them.")
    endif()

    cmake_path(GET source STEM name)
    file(READ ${MOC_FOLDER}/${name}.moc known)
    string(REGEX MATCHALL "\n    void [A-Za-z0-9_]+\\(\\)" declarations "${cases}")
    foreach(declaration IN LISTS declarations)
        string(REGEX REPLACE ".* " "" call "${declaration}")
        string(FIND "${known}" "_t->${call}" found)
        if(found EQUAL -1)
            message(SEND_ERROR "moc has left out ${call} of ${source}. "
                "A raw string before it has a //, a /* or an odd quote: write that one as a plain string.")
        endif()
    endforeach()
endforeach()
