#include "signalbox/core/text.h"

#include "signalbox/core/spelling.h"

#include <unicode/utf8.h>

#include <algorithm>

namespace signalbox {

std::size_t utf8CharacterLength(std::string_view text) {
    if (text.empty())
        return 0;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const auto available = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
    std::int32_t length = 0;
    UChar32 character = 0;
    U8_NEXT(bytes, length, available, character);
    return character < 0 ? 0 : static_cast<std::size_t>(length);
}

bool isUtf8(std::string_view text) {
    while (const std::size_t length = utf8CharacterLength(text))
        text.remove_prefix(length);
    return text.empty();
}

std::string storableText(std::string_view text, std::size_t maxBytes) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = text.front() == '\0' ? 0 : utf8CharacterLength(text);
        const std::string_view character = length == 0 ? "\uFFFD" : text.substr(0, length);
        if (result.size() + character.size() > maxBytes)
            return result + "…";
        result += character;
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string inQuotes(std::string_view text) {
    return '"' + storableText(text, 80) + '"';
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string result;
    for (const auto& part : parts)
        result.append(&part == parts.data() ? "" : separator).append(part);
    return result;
}

std::vector<std::string> splitAt(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.emplace_back(text);
    return parts;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& valid) {
    if (valid.empty())
        return {};
    const auto closest = closestName(name, valid);
    return (closest ? "; did you mean " + inQuotes(*closest) + '?' : "") +
           " (valid: " + storableText(joined(valid), 400) + ')';
}

} // namespace signalbox
