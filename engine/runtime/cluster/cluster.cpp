#include "signalbox/cluster/cluster.h"

#include "signalbox/channels/url.h"
#include "signalbox/cluster/postgres_programs.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <limits>

namespace signalbox {
namespace fs = std::filesystem;
namespace {

// The server gets its folder as an open descriptor: its account may not cross root's home folder, and pg_ctl passes
// paths through a shell without escaping them.
constexpr int folderDescriptor = 9;
constexpr std::size_t longestSocketFolder = 85;

std::string endOfFile(const fs::path& path) {
    std::ifstream file(path, std::ios::ate);
    file.seekg(std::max<std::streamoff>(0, static_cast<std::streamoff>(file.tellg()) - 1500));
    std::string text;
    std::getline(file, text, '\0');
    return storableText(text);
}

std::string quotedForShell(std::string_view text) {
    return '\'' + joined(splitAt(text, '\''), R"('\'')") + '\'';
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

} // namespace

Cluster::Cluster(fs::path folder, fs::path programs)
    : m_folder(fs::absolute(folder)), m_programs(std::move(programs)), m_user(geteuid()), m_group(getegid()) {
    if (m_programs.empty())
        m_programs = findPostgresPrograms(dataFolder());
    if (m_user == 0) {
        const passwd* account = getpwnam("postgres");
        account = account ? account : getpwnam("nobody");
        if (!account)
            throw Error("PostgreSQL cannot run as root, and there is no account postgres or nobody to run it as");
        m_user = account->pw_uid;
        m_group = account->pw_gid;
    }
    fs::create_directories(m_folder);
    fs::permissions(m_folder, fs::perms::owner_all);
    makeServerFolder(serverFolder());
}

fs::path Cluster::serverFolder() const {
    return m_folder / "server";
}

fs::path Cluster::dataFolder() const {
    return serverFolder() / "data";
}

fs::path Cluster::logFile() const {
    return serverFolder() / "postgres.log";
}

fs::path Cluster::socketFolder() const {
    // A socket's path is limited to about 100 bytes, and both libpq and the server split it at commas.
    const std::string near = serverFolder();
    if (near.size() <= longestSocketFolder && near.find_first_of(",\"") == std::string::npos)
        return near;
    return "/tmp/signalbox-" + std::to_string(geteuid()) + '-' + std::to_string(std::hash<std::string>()(near));
}

void Cluster::makeServerFolder(const fs::path& path) const {
    if (mkdir(path.c_str(), S_IRWXU) != 0 && errno != EEXIST)
        throw Error("cannot create " + path.string() + ": " + std::strerror(errno));
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
        (status.st_uid != m_user && (status.st_uid != geteuid() || chown(path.c_str(), m_user, m_group) != 0)))
        throw Error("cannot use " + path.string() + " for the private database: it belongs to another user");
    fs::permissions(path, fs::perms::owner_all);
}

std::string Cluster::asServerSees(const fs::path& path) const {
    const fs::path inside = path.lexically_relative(serverFolder());
    if (inside.string().starts_with(".."))
        return path;
    return fs::path("/proc/self/fd") / std::to_string(folderDescriptor) / inside;
}

std::string Cluster::url(const std::string& database) const {
    // The folder is a parameter, as libpq, node-postgres and psycopg all take it. Some parsers refuse a user
    // without a host before the path.
    return "postgresql:///" + percentEncoded(database) + "?host=" + percentEncoded(socketFolder().string()) +
           "&port=5432&user=signalbox";
}

bool Cluster::exists() const {
    return fs::exists(dataFolder() / "PG_VERSION");
}

void Cluster::create(bool syncToDisk) {
    const fs::path draft = serverFolder() / "data.new";
    fs::remove_all(draft);
    std::vector<std::string> arguments{"--pgdata",          asServerSees(draft), "--username=signalbox",
                                       "--encoding=UTF8",   "--locale=C.UTF-8",  "--auth-local=trust",
                                       "--auth-host=reject"};
    if (!syncToDisk)
        arguments.emplace_back("--no-sync");
    run("initdb", arguments);
    fs::rename(draft, dataFolder());
}

bool Cluster::isRunning() const {
    pid_t process = 0;
    std::ifstream(dataFolder() / "postmaster.pid") >> process;
    // After a crash or a reboot the number may be a zombie's, or some other program's, or another server's.
    const fs::path about = "/proc/" + std::to_string(process);
    std::string commandLine;
    std::getline(std::ifstream(about / "cmdline"), commandLine);
    const std::string dataOption = std::string("-D") + '\0';
    const std::size_t option = commandLine.find(dataOption);
    if (option == std::string::npos || !std::string_view(commandLine.c_str()).ends_with("postgres"))
        return false;
    // The server works in its data folder. Root in a container may not be allowed to look.
    std::error_code unknown;
    const fs::path workingFolder = fs::read_symlink(about / "cwd", unknown);
    return unknown ? geteuid() == 0 && commandLine.c_str() + option + dataOption.size() == asServerSees(dataFolder())
                   : fs::equivalent(workingFolder, dataFolder(), unknown);
}

bool Cluster::disownStaleLock() const {
    const fs::path path = dataFolder() / "postmaster.pid";
    std::string lock;
    if (!fs::exists(path) || isRunning())
        return false;
    fs::remove(socketFolder() / ".s.PGSQL.5432.lock");
    std::getline(std::ifstream(path), lock, '\0');
    // PostgreSQL takes any process of that number for a server, so it gets a number that none can have. The other
    // lines stay: by them it finds sessions of the dead server that are still at work.
    std::ofstream(path) << std::numeric_limits<pid_t>::max() << lock.substr(std::min(lock.find('\n'), lock.size()));
    return true;
}

void Cluster::start(const std::vector<std::string>& settings) {
    makeServerFolder(socketFolder());
    // The default search path begins with the user's name, and would put their own tables in the schema signalbox.
    std::vector<std::string> all{"search_path=public", "listen_addresses=", "port=5432", "unix_socket_permissions=0700",
                                 "unix_socket_directories=\"" + asServerSees(socketFolder()) + '"'};
    all.insert(all.end(), settings.begin(), settings.end());
    std::string options;
    for (const std::string& setting : all)
        options += " -c " + quotedForShell(setting);
    try {
        run("pg_ctl", {"start", "--wait", "--timeout=600", "--pgdata", asServerSees(dataFolder()), "--log",
                       asServerSees(logFile()), "--options", options});
    } catch (const Error&) {
        throw DatabaseUnavailable("PostgreSQL did not start. The end of " + logFile().string() + ":\n" +
                                  endOfFile(logFile()));
    }
}

void Cluster::stop(const std::string& mode) {
    if (isRunning())
        run("pg_ctl", {"stop", "--wait", "--mode", mode, "--pgdata", asServerSees(dataFolder())});
    if (socketFolder() != serverFolder())
        rmdir(socketFolder().c_str());
}

void Cluster::run(const std::string& program, const std::vector<std::string>& arguments) const {
    std::vector<std::string> command{m_programs / program};
    command.insert(command.end(), arguments.begin(), arguments.end());
    // None of the user's PG… variables or secrets reach the server.
    std::vector<std::string> environment{"PATH=/usr/bin:/bin", "LC_ALL=C.UTF-8"};
    const auto argv = pointersTo(command);
    const auto envp = pointersTo(environment);
    const std::string folder = serverFolder();
    const bool dropRoot = m_user != geteuid();
    const int output = memfd_create("output", MFD_CLOEXEC);

    const pid_t child = fork();
    if (child == 0) {
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, nullptr);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        closefrom(STDERR_FILENO + 1);
        const bool ready = chdir("/") == 0 && dup2(open(folder.c_str(), O_RDONLY), folderDescriptor) >= 0 &&
                           (!dropRoot || (setgroups(0, nullptr) == 0 && setgid(m_group) == 0 && setuid(m_user) == 0));
        if (ready)
            execve(argv[0], argv.data(), envp.data());
        _exit(127);
    }
    int status = -1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    const std::string said = endOfFile("/proc/self/fd/" + std::to_string(output));
    close(output);
    if (status != 0)
        throw Error(command[0] + (said.empty() ? " could not be run" : " failed:\n" + said));
}

} // namespace signalbox
