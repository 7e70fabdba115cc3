#include "signalbox/rehearsal/stage.h"

#include "signalbox/core/errors.h"
#include "signalbox/database/migrations.h"
#include "signalbox/database/sql_files.h"

#include <array>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace signalbox {

std::shared_ptr<Stage> Stage::shared() {
    static std::mutex mutex;
    static std::weak_ptr<Stage> running;
    const std::lock_guard lock(mutex);
    std::shared_ptr<Stage> stage = running.lock();
    running = stage = stage ? stage : std::make_shared<Stage>();
    return stage;
}

Stage::Stage() {
    std::string folder = std::filesystem::temp_directory_path() / "signalbox-rehearsal-XXXXXX";
    if (!mkdtemp(folder.data()))
        throw Error("cannot create " + folder + ": " + std::strerror(errno));
    m_folder = folder;
    postCleaner();
    try {
        Cluster& cluster = m_cluster.emplace(m_folder);
        cluster.create(false);
        cluster.start(
            {"fsync=off", "synchronous_commit=off", "full_page_writes=off", "jit=off", "shared_buffers=64MB"});
        Connection(cluster.url("postgres")).script("create database migrated");
        const Database migrated(cluster.url("migrated"));
        migrate(migrated);
        migrated.connection()->script(std::string(sqlFile("rehearsal/setup.sql")));
    } catch (...) {
        dismissCleaner();
        throw;
    }
}

void Stage::postCleaner() {
    std::array<int, 2> pipe{};
    if (pipe2(pipe.data(), O_CLOEXEC) != 0)
        throw Error(std::string("cannot make a pipe: ") + std::strerror(errno));
    std::string script = R"(read -r _; server=$(head -n 1 "$0/server/data/postmaster.pid") && kill -QUIT "$server" &&
        while [ -e "$0/server/data/postmaster.pid" ] && kill -0 "$server"; do sleep 0.02; done; rm -rf "$0")";
    std::string shell = "/bin/sh";
    std::string option = "-c";
    std::string folder = m_folder;
    const std::array<char*, 5> arguments{shell.data(), option.data(), script.data(), folder.data(), nullptr};

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, pipe[0], STDIN_FILENO);
    for (const int output : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&files, output, "/dev/null", O_WRONLY, 0);
    // In a session of its own, which Ctrl+C does not reach.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int failure = posix_spawn(&m_cleaner, shell.c_str(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    close(pipe[0]);
    m_lifeline = pipe[1];
    if (failure != 0)
        throw Error(std::string("cannot run /bin/sh: ") + std::strerror(failure));
}

void Stage::dismissCleaner() const {
    close(m_lifeline);
    while (waitpid(m_cleaner, nullptr, 0) < 0 && errno == EINTR) {
    }
}

Stage::~Stage() {
    dismissCleaner();
}

Database Stage::newDatabase() {
    const std::lock_guard lock(m_mutex);
    const std::string name = "rehearsal_" + std::to_string(++m_databases);
    const Cluster& cluster = m_cluster.value();
    Connection(cluster.url("postgres")).script("create database " + name + " template migrated");
    return Database(cluster.url(name));
}

} // namespace signalbox
