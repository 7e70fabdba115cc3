#include "tests/support/frail_server.h"

#include "signalbox/cluster/postgres_programs.h"
#include "signalbox/core/errors.h"
#include "signalbox/database/connection.h"

#include <fstream>
#include <thread>

namespace signalbox::test {

namespace fs = std::filesystem;

// A crash of the server leaves the kernel's cache intact, so fsync would prove nothing here. The small WAL keeps
// each recovery short.
FrailServer::FrailServer() : m_server({"fsync=off", "max_wal_size=96MB", "min_wal_size=32MB"}, wrapPrograms()) {}

fs::path FrailServer::wrapPrograms() const {
    const fs::path folder = m_folder.path().toStdString();
    const fs::path real = findPostgresPrograms(folder / "no cluster");
    fs::copy_file(SIGNALBOX_BIN_DIR "/../tests/faults/libfull_disk.so", folder / "full_disk.so");
    for (const char* program : {"initdb", "pg_ctl"}) {
        std::ofstream(folder / program) << "#!/bin/sh\nLD_PRELOAD=" << folder / "full_disk.so"
                                        << " FULL_DISK_FLAG=" << folder / "full"
                                        << " exec " << real / program << " \"$@\"\n";
    }
    // Under root the server has another account.
    for (const fs::path& path : {folder, folder / "full_disk.so", folder / "initdb", folder / "pg_ctl"})
        fs::permissions(path, fs::perms::all & ~fs::perms::group_write & ~fs::perms::others_write);
    return folder;
}

void FrailServer::setDiskFull(bool full) {
    const fs::path flag = m_folder.filePath("full").toStdString();
    if (full)
        std::ofstream(flag).flush();
    else
        fs::remove(flag);
}

void FrailServer::shutDownImmediately() {
    m_server.cluster().stop("immediate");
}

void FrailServer::revive() {
    for (int tries = 0;; ++tries) {
        try {
            if (!m_server.cluster().isRunning())
                m_server.start();
            Connection(m_server.cluster().url("postgres")).query("select");
            return;
        } catch (const DatabaseUnavailable&) {
            if (tries > 2000)
                throw;
            std::this_thread::sleep_for(Duration(50));
        }
    }
}

int FrailServer::logged(const std::string& text) {
    int times = 0;
    std::ifstream log(m_server.cluster().logFile());
    for (std::string line; std::getline(log, line);)
        times += line.find(text) == std::string::npos ? 0 : 1;
    return times;
}

} // namespace signalbox::test
