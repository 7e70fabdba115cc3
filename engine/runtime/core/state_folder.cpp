#include "signalbox/core/state_folder.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace signalbox {
namespace {

namespace fs = std::filesystem;

bool writeAll(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return true;
}

/// A new name lasts only once its folder is on the disk too.
void syncFolder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    fsync(descriptor);
    close(descriptor);
}

} // namespace

fs::path stateFolder() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string(value && *value == '/' ? value : "");
    };
    // systemd gives a list if the unit has several.
    if (const std::string given = variable("STATE_DIRECTORY"); !given.empty())
        return splitAt(given, ':').front();
    if (const std::string state = variable("XDG_STATE_HOME"); !state.empty())
        return fs::path(state) / "signalbox";
    if (const std::string home = variable("HOME"); !home.empty())
        return fs::path(home) / ".local/state/signalbox";
    throw Error("there is no folder for the worker's state: set STATE_DIRECTORY, XDG_STATE_HOME or HOME");
}

void makePrivateFolder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error)) {
        fs::permissions(folder, fs::perms::owner_all, error);
        syncFolder(folder.parent_path());
    }
    if (error)
        throw Error("cannot create " + folder.string() + ": " + error.message());
}

void writeDurably(const fs::path& path, std::initializer_list<std::string_view> parts) {
    std::string draft = path.string() + ".XXXXXX.part";
    const int file = mkostemps(draft.data(), std::char_traits<char>::length(".part"), O_CLOEXEC);
    bool isWritten = file >= 0;
    for (const std::string_view part : parts)
        isWritten = isWritten && writeAll(file, part);
    isWritten = isWritten && fsync(file) == 0 && rename(draft.c_str(), path.c_str()) == 0;
    const int cause = errno;
    close(file);
    if (!isWritten) {
        unlink(draft.c_str());
        throw Error("cannot write to " + path.parent_path().string() + ": " + std::generic_category().message(cause));
    }
    syncFolder(path.parent_path());
}

std::string contentOf(const fs::path& path) {
    return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

} // namespace signalbox
