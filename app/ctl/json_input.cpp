#include "app/ctl/json_input.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text_decoding.h"

#include <iostream>

namespace signalbox::ctl {

Json payloadArgument(const std::optional<std::string>& argument) {
    if (argument != "-")
        return Json::parsePayload(argument.value_or("{}"));
    // UTF-16 takes up to twice the bytes.
    std::string bytes(2 * maxPayloadBytes + 8, '\0');
    if (std::cin.read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
        throw TooLarge("the payload is too large: the limit is 1 MiB");
    bytes.resize(std::cin.gcount());
    return Json::parsePayload(decodeText(bytes));
}

Json metadataArgument(const std::optional<std::string>& argument) {
    try {
        return argument ? Json::parsePayload(*argument) : Json();
    } catch (const InvalidInput& error) {
        throw InvalidInput(std::string("--metadata: ") + error.what());
    }
}

} // namespace signalbox::ctl
