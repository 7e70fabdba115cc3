#include "signalbox/database/address.h"

#include <libpq-fe.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace signalbox {

static std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> optionsOf(const std::string& url) {
    return {PQconninfoParse(url.c_str(), nullptr), PQconninfoFree};
}

std::string addressOf(const std::string& url) {
    constexpr std::array<std::string_view, 5> parts{"service", "host", "hostaddr", "port", "dbname"};
    const auto given = optionsOf(url);
    // What does not parse is a bare database name.
    std::string address = given ? "" : url;
    for (const PQconninfoOption* option = given.get(); option && option->keyword; ++option) {
        const char* value = option->val || !option->envvar ? option->val : std::getenv(option->envvar);
        if (value && std::ranges::count(parts, option->keyword) > 0)
            address.append(option->keyword).append("=").append(value).append(" ");
    }
    return address;
}

bool isConnectionVariable(std::string_view name) {
    const auto all = optionsOf("");
    for (const PQconninfoOption* option = all.get(); option && option->keyword; ++option) {
        if (option->envvar && option->envvar == name)
            return true;
    }
    return name == "SIGNALBOX_DATABASE_URL";
}

} // namespace signalbox
