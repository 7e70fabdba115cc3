#include "signalbox/cluster/postgres_programs.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <cstdlib>
#include <fstream>

namespace signalbox {

std::filesystem::path findPostgresPrograms(const std::filesystem::path& dataFolder) {
    namespace fs = std::filesystem;
    if (const char* chosen = std::getenv("SIGNALBOX_POSTGRES_BIN"); chosen && *chosen != '\0')
        return chosen;

    int needed = 0;
    std::ifstream(dataFolder / "PG_VERSION") >> needed;

    constexpr int oldestSupported = 15;
    int newest = oldestSupported - 1;
    fs::path found;
    std::error_code noSuchFolder;
    for (const auto& entry : fs::directory_iterator("/usr/lib/postgresql", noSuchFolder)) {
        const int version = std::atoi(entry.path().filename().c_str());
        if (version > newest && (needed == 0 || version == needed) && fs::exists(entry.path() / "bin/initdb")) {
            newest = version;
            found = entry.path() / "bin";
        }
    }
    if (!found.empty())
        return found;

    const char* searchPath = std::getenv("PATH");
    for (const std::string& folder : splitAt(searchPath ? searchPath : "", ':')) {
        if (!folder.empty() && fs::exists(fs::path(folder) / "initdb", noSuchFolder))
            return folder;
    }
    throw Error("the private database needs the PostgreSQL " +
                (needed == 0 ? std::string("15 (or later)") : std::to_string(needed)) +
                " server: install it (on Debian, the package postgresql), set SIGNALBOX_POSTGRES_BIN to the folder "
                "of its initdb, or use --database");
}

} // namespace signalbox
