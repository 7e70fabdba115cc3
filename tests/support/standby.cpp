#include "tests/support/standby.h"

namespace signalbox::test {

void copyServer(TestServer& source, TestServer& target, CopyAs role) {
    namespace fs = std::filesystem;
    Cluster& copy = target.cluster();
    copy.stop("immediate");
    fs::remove_all(copy.dataFolder());
    // Under root the copy's account has to cross this folder to reach the source's socket.
    fs::permissions(source.cluster().dataFolder().parent_path().parent_path(),
                    fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add);
    std::vector<std::string> arguments{"--dbname",          source.cluster().url("postgres"),
                                       "--pgdata",          copy.asServerSees(copy.dataFolder()),
                                       "--checkpoint=fast", "--no-sync"};
    if (role == CopyAs::Standby)
        arguments.emplace_back("--write-recovery-conf");
    copy.run("pg_basebackup", arguments);
}

} // namespace signalbox::test
