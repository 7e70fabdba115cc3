#pragma once

#include "tests/support/test_server.h"

namespace signalbox::test {

/// A PostgreSQL server whose disk can seem full. No real disk is filled.
class FrailServer {
public:
    FrailServer();

    TestServer& server() { return m_server; }
    void setDiskFull(bool full);
    void shutDownImmediately();
    /// Starts it if it is down, as it may be after a full disk, and returns once it takes connections.
    void revive();
    /// How often the server has logged `text`.
    int logged(const std::string& text);

private:
    std::filesystem::path wrapPrograms() const;

    QTemporaryDir m_folder;
    TestServer m_server;
};

} // namespace signalbox::test
