#pragma once

#include "signalbox/core/json.h"

#include <optional>
#include <string>

namespace signalbox {

struct UrlParts {
    std::string scheme;
    std::string host;
    bool hasPassword = false;

    bool isLoopback() const;
};

/// As libcurl reads it. None if it is no absolute URL.
std::optional<UrlParts> parseUrl(const std::string& url);

/// With everything but letters, digits and -._~ escaped, so that it is one part of a URL wherever it stands.
std::string percentEncoded(std::string_view text);

inline constexpr const char* formMediaType = "application/x-www-form-urlencoded";
/// An object as a form. A list repeats its name, null is left out, and anything deeper is JSON text.
std::string formEncoded(const Json& fields);

} // namespace signalbox
