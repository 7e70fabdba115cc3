#include "signalbox/channels/evidence_settings.h"

#include "signalbox/channels/setting_checks.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/core/time.h"

#include <algorithm>
#include <regex>

namespace signalbox {
namespace {

std::string checkedVerifyUrl(const std::string& written) {
    static const std::regex placeholder(R"(\{\{\s*delivery\.id\s*\}\})");
    std::string url = std::regex_replace(written, placeholder, std::string(deliveryIdPlaceholder));
    const std::size_t idAt = url.find(deliveryIdPlaceholder);
    if (idAt == std::string::npos || url.find('#') < idAt)
        throw InvalidInput("the url of verify needs {{delivery.id}} in its path or query, or every question would be "
                           "the same");
    const std::string example = std::regex_replace(url, placeholder, "id");
    if (example.find("{{") != std::string::npos)
        throw InvalidInput("the url of verify takes no placeholder but {{delivery.id}}");
    if (url.find("${") != std::string::npos)
        return url;
    const auto parts = parseUrl(example);
    const auto others = parseUrl(std::regex_replace(url, placeholder, "other"));
    if (!parts || !others || parts->host != others->host || (parts->scheme != "http" && parts->scheme != "https"))
        throw InvalidInput("the url of verify must begin with https:// or http:// and a fixed host");
    if (parts->hasPassword)
        throw InvalidInput("the url of verify contains a password: write that part as ${env:NAME} or ${file:PATH}");
    return url;
}

} // namespace

std::vector<SettingDescription> evidenceSettings() {
    using Type = SettingDescription::Type;
    return {{"verify", Type::Map, false,
             "A GET that says whether an ambiguous delivery arrived: 2xx or 404. It also takes after, for and absent.",
             "{url: https://example.org/receipts/{{delivery.id}}}", Landing::ByOthers},
            {"receipt", Type::Map, false, "An event that settles a delivery, and the payload path that has its id.",
             "{event: billing.received, id: webhookId}"}};
}

Json compileVerify(const Json& written) {
    Json verify =
        mapWithDefaults("verify", written, {{"url", {}}, {"after", "30s"}, {"for", "1h"}, {"absent", "keep"}});
    verify.set("url", checkedVerifyUrl(verify["url"].text()));
    const Duration after = parseDuration(verify["after"].text());
    const Duration until = parseDuration(verify["for"].text());
    if (until <= after || until > std::chrono::days(30))
        throw InvalidInput("in verify, \"for\" must be longer than \"after\" and at most 30d");
    verify.set("after", formatDuration(after));
    verify.set("for", formatDuration(until));
    if (const std::string& absent = verify["absent"].text(); absent != "keep" && absent != "resend")
        throw InvalidInput("absent cannot be " + inQuotes(absent) + suggestion(absent, {"keep", "resend"}));
    return verify;
}

Json compileReceipt(const Json& written) {
    Json receipt = mapWithDefaults("receipt", written, {{"event", {}}, {"id", {}}});
    if (receipt["event"].text().find_first_of("*{ ") != std::string::npos)
        throw InvalidInput("the event of receipt is one name, such as billing.received");
    const std::string& path = receipt["id"].text();
    if (path.find_first_of("{[$") != std::string::npos || path.starts_with("event.payload.") ||
        std::ranges::count(splitPath(path), "") > 0)
        throw InvalidInput("the id of receipt is a path inside the payload, such as webhookId or delivery.id");
    return receipt;
}

} // namespace signalbox
