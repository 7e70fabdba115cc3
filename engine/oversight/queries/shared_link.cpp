#include "signalbox/oversight/queries/shared_link.h"

#include "signalbox/channels/url.h"
#include "signalbox/http/message.h"

namespace signalbox {
namespace {

constexpr std::string_view scheme = "signalbox://";
constexpr std::string_view rowMark = "#row";

/// Any other text stands for itself.
bool readsAsJson(std::string_view text) {
    return text.find_first_of("\"[") == 0 || text == "true" || text == "false" || Json::isNumberText(text);
}

} // namespace

SharedLink SharedLink::parse(std::string_view url) {
    const std::size_t listAt = scheme.size() + 37;
    if (!url.starts_with(scheme) || url.size() <= listAt || url.size() > 100'000 ||
        !isUuid(url.substr(scheme.size(), 36)))
        throw InvalidInput(inQuotes(url) + " is no whole link: one begins with signalbox:// and the id of a database");
    const bool opensFirstRow = url.ends_with(rowMark);
    const std::string_view place = url.substr(0, url.size() - (opensFirstRow ? rowMark.size() : 0)).substr(listAt);
    const std::size_t query = std::min(place.find('?'), place.size());
    Json filter = Json::object();
    for (const std::string& pair : splitAt(place.substr(std::min(query + 1, place.size())), '&')) {
        if (const std::size_t equals = pair.find('='); equals != std::string::npos) {
            const std::string value = storableText(http::percentDecoded(pair.substr(equals + 1)), std::string::npos);
            filter.set(pair.substr(0, equals), readsAsJson(value) ? Json::parse(value) : Json(value));
        }
    }
    return {lowerCase(url.substr(scheme.size(), 36)), {std::string(place.substr(0, query)), filter, opensFirstRow}};
}

std::string SharedLink::url() const {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : place.filter().members()) {
        const bool isPlain = value.isString() && value.text().find_first_of("\"[") != 0;
        if (value != Json::array())
            pairs.push_back(key + '=' + percentEncoded(isPlain ? value.text() : value.dump()));
    }
    return std::string(scheme) + installation + '/' + std::string(place.list()) + (pairs.empty() ? "" : "?") +
           joined(pairs, "&") + std::string(place.opensFirstRow() ? rowMark : "");
}

} // namespace signalbox
