#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace signalbox {

/// A PostgreSQL cluster in a folder, reached by a socket that only this user can open.
/// PostgreSQL refuses to run as root, so for root it runs as `postgres`, or else as `nobody`.
class Cluster {
public:
    /// `programs` is the folder of initdb and pg_ctl. By default it is SIGNALBOX_POSTGRES_BIN, or else the
    /// installed version that made the cluster, or else the newest.
    explicit Cluster(std::filesystem::path folder, std::filesystem::path programs = {});

    bool exists() const;
    /// Runs initdb. A run that is interrupted leaves no half-made cluster.
    void create(bool syncToDisk = true);
    bool isRunning() const;
    /// Lets a server start where one has died and left its lock files. Returns whether there were any.
    bool disownStaleLock() const;
    /// Starts the server with `settings` ("name=value") and waits until it accepts connections.
    void start(const std::vector<std::string>& settings = {});
    /// `mode` is pg_ctl's: "fast" or "immediate".
    void stop(const std::string& mode = "fast");

    /// The postgresql:// URL of the superuser `signalbox`.
    std::string url(const std::string& database) const;
    const std::filesystem::path& programs() const { return m_programs; }
    std::filesystem::path dataFolder() const;
    std::filesystem::path logFile() const;
    std::filesystem::path socketFolder() const;

    /// Runs one of PostgreSQL's programs under the server's account, and throws its output if it fails.
    /// In `arguments`, name the cluster's files with `asServerSees`.
    void run(const std::string& program, const std::vector<std::string>& arguments) const;
    std::string asServerSees(const std::filesystem::path& path) const;

private:
    std::filesystem::path serverFolder() const;
    void makeServerFolder(const std::filesystem::path& path) const;

    std::filesystem::path m_folder;
    std::filesystem::path m_programs;
    uid_t m_user;
    gid_t m_group;
};

} // namespace signalbox
