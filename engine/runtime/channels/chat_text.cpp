#include "signalbox/channels/chat_text.h"

#include "signalbox/core/text.h"

#include <algorithm>

namespace signalbox {
namespace {

constexpr char32_t zeroWidthJoiner = 0x200D;

char32_t codePointOf(std::string_view character) {
    const auto first = static_cast<unsigned char>(character.front());
    char32_t point = character.size() == 1 ? first : first & (0x7FU >> character.size());
    for (const unsigned char byte : character.substr(1))
        point = point << 6 | (byte & 0x3FU);
    return point;
}

/// Combining marks, variation selectors, skin tones and tags.
bool extendsCharacter(char32_t point) {
    return point == zeroWidthJoiner || (point >= 0x300 && point <= 0x36F) || (point >= 0x20D0 && point <= 0x20FF) ||
           (point >= 0xFE00 && point <= 0xFE0F) || (point >= 0x1F3FB && point <= 0x1F3FF) ||
           (point >= 0xE0020 && point <= 0xE007F);
}

std::size_t utf16Length(std::string_view text) {
    std::size_t units = 0;
    for (const unsigned char byte : text)
        units += byte >= 0xF0 ? 2 : (byte & 0xC0) == 0x80 ? 0 : 1;
    return units;
}

struct FittedText {
    std::string text;
    bool isCut = false;
};

FittedText fit(std::string_view text, std::size_t limit, const CharacterEscape& escape) {
    std::string fitted;
    std::size_t units = 0;
    std::size_t cutAt = 0;
    char32_t previous = 0;
    bool inFlag = false;
    while (!text.empty()) {
        const std::string_view character = text.substr(0, std::max<std::size_t>(utf8CharacterLength(text), 1));
        const char32_t point = codePointOf(character);
        const bool isFlagLetter = point >= 0x1F1E6 && point <= 0x1F1FF;
        const bool continues = extendsCharacter(point) || previous == zeroWidthJoiner || (isFlagLetter && inFlag);
        if (!continues && units < limit)
            cutAt = fitted.size();
        const std::string piece = escape ? escape(character, text) : std::string(character);
        units += utf16Length(piece);
        if (units > limit)
            return {fitted.substr(0, cutAt) + "…", true};
        fitted += piece;
        previous = point;
        inFlag = isFlagLetter && !inFlag;
        text.remove_prefix(character.size());
    }
    return {fitted};
}

} // namespace

std::string fitText(std::string_view text, std::size_t limit, const CharacterEscape& escape) {
    return fit(text, limit, escape).text;
}

bool isTooLong(std::string_view text, std::size_t limit, const CharacterEscape& escape) {
    return fit(text, limit, escape).isCut;
}

} // namespace signalbox
