#pragma once

#include "signalbox/core/errors.h"
#include "signalbox/core/json.h"

#include <map>
#include <optional>

namespace signalbox::http {

using Fields = std::map<std::string, std::string, std::less<>>;

struct Request {
    std::string method;
    /// Still percent-encoded.
    std::string path;
    std::string query;
    /// By lower-case name. The values of a repeated header are joined by ", ".
    Fields headers;
    std::string body;
    bool upgrade = false;

    std::optional<std::string> header(std::string_view name) const;
    /// The content type in lower case and without parameters.
    std::string mediaType() const;
};

struct Response {
    int status = 200;
    std::string contentType;
    std::string body;
    Fields headers = {};

    static Response json(const Json& value) { return {200, "application/json", value.dump() + '\n'}; }
    /// {"id": …}, with a header that marks a dedupe hit.
    static Response ofEmit(const std::string& eventId, bool isRepeat);
};

/// A refusal with a status of its own.
class Refusal : public Error {
public:
    Refusal(int status, const std::string& detail, Fields headers = {})
        : Error(detail), m_status(status), m_headers(std::move(headers)) {}

    int status() const { return m_status; }
    const Fields& headers() const { return m_headers; }

private:
    int m_status;
    Fields m_headers;
};

/// Throws InvalidInput for a malformed escape.
std::string percentDecoded(std::string_view text);
/// A value of a query string or of a form.
std::optional<std::string> formValue(std::string_view form, std::string_view name);

/// All fields of a form as the text of a JSON object. Of a repeated name the last counts.
std::string formAsJson(std::string_view form);
bool isJsonMediaType(std::string_view mediaType);
/// A body as an event's payload. Throws InvalidInput or TooLarge.
Json payloadFrom(std::string_view body);

} // namespace signalbox::http
