#include "signalbox/channels/url.h"

#include <curl/curl.h>

#include <memory>

namespace signalbox {

bool UrlParts::isLoopback() const {
    return host == "localhost" || host == "[::1]" ||
           (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
}

std::optional<UrlParts> parseUrl(const std::string& url) {
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
    if (url.find('\0') != std::string::npos || curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK)
        return std::nullopt;
    const auto part = [&](CURLUPart which) {
        char* raw = nullptr;
        std::string text = curl_url_get(parsed.get(), which, &raw, 0) == CURLUE_OK ? raw : "";
        curl_free(raw);
        return text;
    };
    return UrlParts{part(CURLUPART_SCHEME), part(CURLUPART_HOST), !part(CURLUPART_PASSWORD).empty()};
}

std::string percentEncoded(std::string_view text) {
    const std::unique_ptr<char, decltype(&curl_free)> escaped(
        curl_easy_escape(nullptr, std::string(text).c_str(), static_cast<int>(text.size())), curl_free);
    return escaped.get();
}

std::string formEncoded(const Json& fields) {
    std::string form;
    for (const auto& [name, given] : fields.members()) {
        for (const Json& value : given.isArray() ? given.items() : std::vector<Json>(1, given)) {
            if (value.isNull())
                continue;
            form.append(form.empty() ? "" : "&").append(percentEncoded(name)).append("=");
            form.append(percentEncoded(value.isArray() || value.isObject() ? value.dump() : value.text()));
        }
    }
    return form;
}

} // namespace signalbox
