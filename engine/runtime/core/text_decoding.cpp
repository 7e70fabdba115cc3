#include "signalbox/core/text_decoding.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>

namespace signalbox {
namespace {

constexpr std::size_t bytesToTellBy = 5;

/// ICU's converter for text that begins with a byte order mark, unless that is UTF-8's.
UConverter* wideConverterFor(std::string_view start) {
    UErrorCode status = U_ZERO_ERROR;
    const int length = static_cast<int>(std::min(start.size(), bytesToTellBy));
    const char* marked = ucnv_detectUnicodeSignature(start.data(), length, nullptr, &status);
    const std::string name = marked ? marked : "";
    if (!name.starts_with("UTF-16") && !name.starts_with("UTF-32"))
        return nullptr;
    UConverter* converter = ucnv_open(name.c_str(), &status);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    return converter;
}

std::size_t firstUndecodableByte(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t length = text[offset] > 0 ? 1 : utf8CharacterLength(text.substr(offset));
        if (length == 0 || text[offset] == '\0')
            return offset;
        offset += length;
    }
    return std::string_view::npos;
}

} // namespace

void TextDecoder::decode(std::string_view bytes, std::string& text) {
    if (m_started)
        return convert(bytes, bytes.empty(), text);
    m_start += bytes;
    if (m_start.size() < bytesToTellBy && !bytes.empty())
        return;
    m_started = true;
    m_converter.reset(wideConverterFor(m_start), ucnv_close);
    const std::size_t begin = text.size();
    convert(std::exchange(m_start, {}), bytes.empty(), text);
    if (const std::string_view mark = "\uFEFF"; text.compare(begin, mark.size(), mark) == 0)
        text.erase(begin, mark.size());
}

void TextDecoder::convert(std::string_view bytes, bool atEnd, std::string& text) {
    if (!m_converter) {
        text += bytes;
        return;
    }
    std::u16string units(bytes.size() + 4, u'\0');
    const char* next = bytes.data();
    for (UErrorCode status = U_INVALID_CHAR_FOUND; U_FAILURE(status);) {
        status = U_ZERO_ERROR;
        char16_t* end = units.data();
        ucnv_toUnicode(m_converter.get(), &end, end + units.size(), &next, bytes.data() + bytes.size(), nullptr,
                       static_cast<UBool>(atEnd), &status);
        icu::UnicodeString(0, units.data(), static_cast<int>(end - units.data())).toUTF8String(text);
        if (U_FAILURE(status))
            text += '\xFF';
    }
}

std::string withUnixLines(const std::string& decoded) {
    std::string text;
    for (std::size_t i = 0; i < decoded.size(); ++i) {
        if (decoded[i] != '\r' || decoded[i + 1] != '\n')
            text += decoded[i] == '\r' ? '\n' : decoded[i];
    }
    return text;
}

std::string encodingProblem(std::string_view text) {
    const std::size_t offset = firstUndecodableByte(text);
    if (offset == std::string_view::npos)
        return {};
    if (text[offset] == '\0')
        return "the text contains a NUL byte, which PostgreSQL cannot store (if it is UTF-16 without a byte order "
               "mark, save it as UTF-8)";
    return fmt::format("the byte 0x{:02X} is not UTF-8 (the encoding may be Windows-1252 or Latin-1): save the file "
                       "as UTF-8",
                       static_cast<unsigned char>(text[offset]));
}

std::string decodeText(std::string_view bytes) {
    std::string text;
    TextDecoder decoder;
    decoder.decode(bytes, text);
    decoder.decode({}, text);
    if (const std::size_t offset = firstUndecodableByte(text); offset != std::string::npos) {
        const auto line = std::to_string(1 + std::count(text.data(), text.data() + offset, '\n'));
        throw InvalidInput("line " + line + ": " + encodingProblem(text), line);
    }
    return text;
}

} // namespace signalbox
