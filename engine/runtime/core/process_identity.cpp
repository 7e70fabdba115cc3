#include "signalbox/core/process_identity.h"

#include <pwd.h>
#include <unistd.h>

#include <array>

namespace signalbox {

std::string_view version() {
    return SIGNALBOX_VERSION;
}

std::string hostName() {
    std::array<char, 256> name{};
    return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "localhost";
}

std::string localOperatorName() {
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> buffer{};
    getpwuid_r(geteuid(), &entry, buffer.data(), buffer.size(), &found);
    return (found ? std::string(found->pw_name) : std::to_string(geteuid())) + '@' + hostName();
}

} // namespace signalbox
