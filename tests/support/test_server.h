#pragma once

#include "signalbox/cluster/cluster.h"

#include <QTemporaryDir>

namespace signalbox::test {

/// A PostgreSQL server in a temporary folder. It ends with this object, or with the process if that crashes.
class TestServer {
public:
    /// Creates the cluster and starts it.
    explicit TestServer(std::vector<std::string> settings = {"fsync=off"}, const std::filesystem::path& programs = {});
    ~TestServer();

    /// The one that the tests of this process share.
    static TestServer& shared();

    Cluster& cluster() { return m_cluster; }
    /// Starts it again, with its settings, after `cluster().stop()`.
    void start() { m_cluster.start(m_settings); }
    /// A new database, migrated or empty. Returns its name.
    std::string createDatabase(bool migrated = true);

private:
    QTemporaryDir m_folder;
    Cluster m_cluster;
    std::vector<std::string> m_settings;
    FILE* m_watchdog = nullptr;
    int m_databases = 0;
    bool m_hasTemplate = false;
};

} // namespace signalbox::test
