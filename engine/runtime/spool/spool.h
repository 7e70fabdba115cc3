#pragma once

#include "signalbox/core/time.h"
#include "signalbox/sources/arrival.h"

#include <filesystem>
#include <mutex>
#include <set>

namespace signalbox {

/// Authentic deliveries on a worker's own disk, one file each, while their database cannot take them. Several
/// processes may share it: a delivery has its events' ids, so storing it twice stores nothing twice.
/// It works from any thread.
class Spool {
public:
    /// Under `root`, each `address` of a database has a folder of its own. Nothing is created yet.
    Spool(std::filesystem::path root, const std::string& address, std::int64_t mostBytes);

    const std::filesystem::path& folder() const { return m_folder; }

    /// What is needed to tell an authentic delivery without the database: each source's settings, by its name.
    Json sources() const;
    /// Also takes over what was spooled for this installation under another address. Throws Error.
    void remember(const Json& sources, const std::string& installation);

    /// It is on the disk when this returns. Throws Error if the spool or its disk is full.
    void keep(const Arrival& delivery);
    /// Oldest first.
    std::vector<std::filesystem::path> waiting();
    /// Whether some wait that have not been put aside, so that a new delivery belongs behind them.
    bool hasBacklog() const;

    /// None if another process has taken it. A file that is damaged gets another name, and throws InvalidInput.
    static std::optional<Arrival> read(const std::filesystem::path& file);
    void remove(const std::filesystem::path& file);
    /// It stays, but holds up no other.
    void putAside(const std::filesystem::path& file);

private:
    void takeOverFromOtherAddresses(const std::string& installation) const;

    std::filesystem::path m_folder;
    std::int64_t m_mostBytes;
    mutable std::mutex m_mutex;
    /// {installation, sources}
    Json m_known;
    /// The room that each file takes.
    std::map<std::filesystem::path, std::int64_t> m_files;
    std::set<std::filesystem::path> m_aside;
    /// Of those files, and of those being written.
    std::int64_t m_bytes = 0;
    std::int64_t m_lastNumber = 0;
};

} // namespace signalbox
