#include "app/ctl/command.h"
#include "app/ctl/output.h"

#include <libpq-fe.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <iomanip>
#include <sstream>

namespace signalbox::ctl {
namespace {

/// Moves the password into the environment, because every user can read a process's arguments.
std::string withPasswordInEnvironment(const std::string& url) {
    const std::shared_ptr<PQconninfoOption> options(PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
    std::ostringstream rest;
    for (const PQconninfoOption* option = options.get(); option && option->keyword; ++option) {
        if (option->val && std::string_view(option->keyword) == "password")
            setenv("PGPASSWORD", option->val, 1);
        else if (option->val)
            rest << option->keyword << '=' << std::quoted(option->val, '\'') << ' ';
    }
    return options ? rest.str() : url;
}

int printUrl(Session& session) {
    if (!session.usesPrivateDatabase())
        throw InvalidInput("`url` is for the private database, but --database or SIGNALBOX_DATABASE_URL names another");
    printResult(session.anyDatabase().url());
    // The caller is about to connect, and has no way to say when it is done.
    session.privateDatabase()->leaveRunning();
    return 0;
}

int runPsql(Session& session, const std::vector<std::string>& extra) {
    session.anyDatabase().query("select"); // Unlike psql, this does not repeat a malformed connection string.
    std::vector<std::string> command{"psql", "--dbname", withPasswordInEnvironment(session.anyDatabase().url())};
    if (const PrivateDatabase* own = session.privateDatabase();
        own && std::filesystem::exists(own->programs() / "psql"))
        command[0] = own->programs() / "psql";
    command.insert(command.end(), extra.begin(), extra.end());
    std::vector<char*> argv;
    for (std::string& word : command)
        argv.push_back(word.data());
    argv.push_back(nullptr);

    pid_t child = 0;
    if (const int error = posix_spawnp(&child, argv[0], nullptr, nullptr, argv.data(), environ))
        throw Error(std::string("cannot run psql: ") + std::strerror(error));
    std::signal(SIGINT, SIG_IGN); // Ctrl+C is for psql, which cancels its query.
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

} // namespace

void declareDatabaseAccess(const Command& program) {
    program.add("url", "Print the private database's postgresql:// URL", {"url"}).runs(printUrl);

    const Command psql = program.add("psql", "Run psql on the database, which is started if it is the private one",
                                     {"psql -c \"select signalbox.emit_event('door.opened')\""});
    const auto arguments = std::make_shared<std::vector<std::string>>();
    psql.takeTheRest(*arguments);
    psql.runs(arguments, runPsql);
}

} // namespace signalbox::ctl
