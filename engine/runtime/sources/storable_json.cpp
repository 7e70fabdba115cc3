#include "signalbox/sources/storable_json.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/core/text_decoding.h"

#include <charconv>

namespace signalbox {
namespace {

/// More than fit into a payload.
constexpr std::size_t mostValues = 600'000;
constexpr std::size_t escapeLength = 6;

/// The code unit of the \uXXXX at `at`, or -1.
int escapedUnit(const std::string& text, std::size_t at) {
    int unit = 0;
    if (at + escapeLength > text.size() || text[at] != '\\' || text[at + 1] != 'u')
        return -1;
    const char* const end = text.data() + at + escapeLength;
    return std::from_chars(text.data() + at + 2, end, unit, 16).ptr == end ? unit : -1;
}

bool isSurrogate(int unit, int half) {
    return unit >= half && unit < half + 0x400;
}

/// Returns whether it replaced any.
bool mendEscapes(std::string& text) {
    constexpr int firstHalf = 0xD800;
    constexpr int secondHalf = 0xDC00;
    bool mended = false;
    for (auto at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        const int unit = escapedUnit(text, at);
        if (isSurrogate(unit, firstHalf) && isSurrogate(escapedUnit(text, at + escapeLength), secondHalf)) {
            at += escapeLength;
        } else if (unit == 0 || isSurrogate(unit, firstHalf) || isSurrogate(unit, secondHalf)) {
            text.replace(at, escapeLength, "\\ufffd");
            mended = true;
        }
    }
    return mended;
}

void requireFewValues(std::string_view text) {
    std::size_t values = 0;
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        inString = inString != (text[at] == '"');
        if (!inString && (text[at] == ',' || text[at] == '[' || text[at] == '{') && ++values > mostValues)
            throw TooLarge("the body has too many values to be read: the limit is 600,000");
    }
}

} // namespace

StorableJson parseStorable(std::string_view bytes) {
    if (bytes.empty())
        throw InvalidInput("the body is empty");
    std::string text;
    TextDecoder decoder;
    decoder.decode(bytes, text);
    decoder.decode({}, text);
    const bool isText = isUtf8(text) && text.find('\0') == std::string::npos;
    if (!isText)
        text = storableText(text, std::string::npos);
    const bool hadEscapes = mendEscapes(text);
    if (text.size() > maxPayloadBytes)
        requireFewValues(text);
    return {Json::parse(text), !isText || hadEscapes};
}

} // namespace signalbox
