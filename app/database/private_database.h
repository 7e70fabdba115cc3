#pragma once

#include "signalbox/cluster/cluster.h"

#include <optional>

namespace signalbox {

/// The user's own PostgreSQL. The first program to need it makes and starts it, and the last one stops it.
class PrivateDatabase {
public:
    /// $XDG_DATA_HOME/signalbox, or ~/.local/share/signalbox.
    static std::filesystem::path defaultFolder();

    explicit PrivateDatabase(const std::filesystem::path& folder = defaultFolder());
    ~PrivateDatabase();
    PrivateDatabase(const PrivateDatabase&) = delete;
    PrivateDatabase& operator=(const PrivateDatabase&) = delete;

    /// Creates the database if it is missing, migrates it, and returns its connection string.
    std::string open(const std::string& name = "signalbox");
    /// Leaves the server up for a client that holds no lock, such as psql. The next program to end last stops it.
    void leaveRunning() { m_leaveRunning = true; }
    /// The folder of PostgreSQL's programs.
    const std::filesystem::path& programs() const { return m_cluster.programs(); }

private:
    /// flock(2) on a file: the kernel lets go of it when its process dies.
    class FileLock {
    public:
        explicit FileLock(const std::filesystem::path& path);
        ~FileLock();
        FileLock(const FileLock&) = delete;
        FileLock& operator=(const FileLock&) = delete;
        bool take(int operation) const;

    private:
        int m_descriptor;
    };

    std::filesystem::path m_folder;
    Cluster m_cluster;
    FileLock m_users;
    bool m_leaveRunning = false;
};

/// The database that a program was pointed at: `option` if given, else SIGNALBOX_DATABASE_URL, else none.
std::optional<std::string> chosenDatabaseUrl(const std::string& option);

} // namespace signalbox
