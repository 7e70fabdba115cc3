#include "signalbox/core/ids.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <fmt/format.h>
#include <openssl/rand.h>

#include <array>
#include <chrono>

namespace signalbox {

std::string newUuid() {
    thread_local std::uint64_t lastMilliseconds = 0;
    thread_local std::array<std::uint64_t, 2> random{};

    const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
    const auto milliseconds = static_cast<std::uint64_t>(sinceEpoch / std::chrono::milliseconds(1));
    if (milliseconds != lastMilliseconds) {
        lastMilliseconds = milliseconds;
        if (RAND_bytes(reinterpret_cast<unsigned char*>(random.data()), sizeof random) != 1)
            throw Error("the system has no random numbers to make an id from");
    }
    ++random[1];
    return fmt::format("{:08x}-{:04x}-7{:03x}-{:04x}-{:012x}", milliseconds >> 16U, milliseconds & 0xffffU,
                       random[0] & 0xfffU, 0x8000U | ((random[1] >> 48U) & 0x3fffU), random[1] & 0xffffffffffffU);
}

bool isUuid(std::string_view text) {
    if (text.size() != 36)
        return false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool dash = i == 8 || i == 13 || i == 18 || i == 23;
        if (dash ? text[i] != '-' : std::isxdigit(static_cast<unsigned char>(text[i])) == 0)
            return false;
    }
    return true;
}

std::string canonicalUuid(std::string_view text, std::string_view what) {
    if (!isUuid(text))
        throw InvalidInput(fmt::format("the {} {} is not a UUID", what, inQuotes(text)));
    return lowerCase(text);
}

} // namespace signalbox
