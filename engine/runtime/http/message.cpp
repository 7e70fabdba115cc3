#include "signalbox/http/message.h"

#include "signalbox/core/text.h"
#include "signalbox/core/text_decoding.h"

#include <algorithm>
#include <charconv>

namespace signalbox::http {

std::optional<std::string> Request::header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::nullopt : std::optional(found->second);
}

std::string Request::mediaType() const {
    const std::string type = header("content-type").value_or("");
    return lowerCase(type.substr(0, type.find_first_of("; \t")));
}

Response Response::ofEmit(const std::string& eventId, bool isRepeat) {
    Response response = json({{"id", eventId}});
    if (isRepeat)
        response.headers["Idempotent-Replayed"] = "true";
    return response;
}

std::string percentDecoded(std::string_view text) {
    std::string result;
    for (std::size_t index = 0; index < text.size(); ++index) {
        auto byte = static_cast<unsigned char>(text[index]);
        if (byte == '%') {
            const char* digits = text.data() + index + 1;
            if (index + 3 > text.size() || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2)
                throw InvalidInput("a % is not followed by two hexadecimal digits: write it as %25");
            index += 2;
        }
        result += static_cast<char>(byte);
    }
    return result;
}

std::optional<std::string> formValue(std::string_view form, std::string_view name) {
    for (std::string& pair : splitAt(form, '&')) {
        if (pair.starts_with(std::string(name) + '=')) {
            std::replace(pair.begin(), pair.end(), '+', ' ');
            return percentDecoded(std::string_view(pair).substr(name.size() + 1));
        }
    }
    return std::nullopt;
}

std::string formAsJson(std::string_view form) {
    if (form.size() > 4 * maxPayloadBytes)
        throw TooLarge("the form is too large: the limit is 4 MiB");
    Json fields = Json::object();
    for (std::string& pair : splitAt(form, '&')) {
        std::ranges::replace(pair, '+', ' ');
        const std::size_t equals = std::min(pair.find('='), pair.size());
        if (!pair.empty())
            fields.append(percentDecoded(pair.substr(0, equals)),
                          percentDecoded(pair.substr(std::min(equals + 1, pair.size()))));
    }
    return fields.dump();
}

bool isJsonMediaType(std::string_view mediaType) {
    return mediaType.ends_with("/json") || mediaType.ends_with("+json");
}

Json payloadFrom(std::string_view body) {
    if (body.empty())
        throw InvalidInput("the body is empty: send {} for an event without data");
    return Json::parsePayload(decodeText(body));
}

} // namespace signalbox::http
