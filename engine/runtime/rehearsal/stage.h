#pragma once

#include "signalbox/cluster/cluster.h"
#include "signalbox/database/database.h"

#include <mutex>

namespace signalbox {

/// A PostgreSQL server in a temporary folder, for rehearsals. It goes with its last holder, or with this process
/// however that ends.
class Stage {
public:
    /// The one that is running, or a new one.
    static std::shared_ptr<Stage> shared();

    Stage();
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    /// A migrated database whose clock stands at the time in the table signalbox.rehearsal_clock.
    Database newDatabase();

private:
    void postCleaner();
    void dismissCleaner() const;

    std::filesystem::path m_folder;
    std::optional<Cluster> m_cluster;
    /// It clears up once this end of its pipe is closed.
    pid_t m_cleaner = 0;
    int m_lifeline = -1;
    std::mutex m_mutex;
    int m_databases = 0;
};

} // namespace signalbox
