#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace signalbox {

/// A file's text as UTF-8 without a byte order mark. It reads UTF-8, and UTF-16 and UTF-32 that have one.
/// Anything else throws InvalidInput whose message begins "line N: " and whose field is N.
std::string decodeText(std::string_view bytes);

/// With LF for each CR and CRLF.
std::string withUnixLines(const std::string& decoded);

/// `decodeText` piece by piece. What is not text stays in the output as broken UTF-8, so that a reader can
/// refuse one line and go on.
class TextDecoder {
public:
    /// Appends the text of `bytes` to `text`. An empty piece ends the input.
    void decode(std::string_view bytes, std::string& text);

private:
    void convert(std::string_view bytes, bool atEnd, std::string& text);

    /// The first bytes, until there are enough to tell the encoding.
    std::string m_start;
    bool m_started = false;
    /// Null for UTF-8.
    std::shared_ptr<UConverter> m_converter;
};

/// Why `text` is not UTF-8 and what to do about it. Empty if it is.
std::string encodingProblem(std::string_view text);

} // namespace signalbox
