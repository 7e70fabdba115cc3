#include "signalbox/oversight/importing/event_file_reader.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text_decoding.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstring>
#include <utility>

namespace signalbox {
namespace {

bool isAmong(int letter, const char* letters) {
    return letter > 0 && std::strchr(letters, letter) != nullptr;
}

// The parser counts lines from the record's start, and the user from the file's.
std::string withFileLine(const std::string& message, std::int64_t firstLine) {
    long long line = 0;
    int length = 0;
    if (std::sscanf(message.c_str(), "invalid JSON at line %lld, column %*d%n", &line, &length) < 1 || length == 0)
        return message;
    return "invalid JSON" + (line > 1 ? fmt::format(" at line {}", firstLine + line - 1) : "") + message.substr(length);
}

} // namespace

/// The record under way. It follows strings and brackets, and leaves the rest of the grammar to the parser.
struct EventFileReader::Scan {
    std::int64_t line = 0;
    std::size_t indent = 0;
    std::string text;
    /// Without the white space between tokens.
    std::size_t bytes = 0;
    std::string brackets;
    std::size_t depth = 0;
    bool tooDeep = false;
    char previous = '\0';
    bool inString = false;
    bool escaped = false;
    bool broken = false;
    bool unfinished = false;
    /// Where in `text` the second line begins, if that may be a record of its own after a line that was cut short.
    std::optional<std::size_t> secondLine;

    bool pastLimit() const { return tooDeep || bytes > maxPayloadBytes; }

    void add(char letter) {
        const bool spacing = letter == '\n' || (!inString && isAmong(letter, " \t"));
        bytes += spacing ? 0 : 1;
        if (!pastLimit() && (!spacing || text.size() < 2 * maxPayloadBytes || !isAmong(text.back(), " \t\n")))
            text += letter;
        if (inString) {
            broken = broken || letter == '\n';
            inString = letter != '\n' && (escaped || letter != '"');
            escaped = inString && !escaped && letter == '\\';
        } else if (!spacing) {
            previous = letter;
            inString = letter == '"';
            if (isAmong(letter, "{[")) {
                tooDeep = ++depth > maxPayloadDepth || tooDeep;
                if (depth <= maxPayloadDepth)
                    brackets += letter;
            } else if (isAmong(letter, "}]") && depth > 0 && depth-- <= maxPayloadDepth) {
                brackets.pop_back();
            }
        }
    }

    bool canGoOnWith(int letter) const {
        if (broken || pastLimit())
            return false;
        if (isAmong(previous, ":[") || (previous == ',' && brackets.ends_with('[')))
            return true;
        return isAmong(previous, "{,") ? isAmong(letter, "\"}") : isAmong(letter, ",:]}");
    }

    FileRecord record() const {
        FileRecord result{line, {}, {}, bytes};
        if (tooDeep)
            result.problem = fmt::format("the JSON is nested too deeply: the limit is {} levels", maxPayloadDepth);
        else if (pastLimit())
            result.problem = "the payload is too large: the limit is 1 MiB";
        else
            result.problem = encodingProblem(text);
        if (!result.problem.empty())
            return result;
        if (unfinished && !broken && text.starts_with('{')) {
            result.problem = "invalid JSON: the object that begins here is not closed";
            return result;
        }
        try {
            result.payload = Json::parse(text, maxPayloadDepth);
            if (!result.payload.isObject())
                result.problem =
                    fmt::format("an event is a JSON object, and this is of type {}", result.payload.typeName());
        } catch (const InvalidInput& error) {
            result.problem = withFileLine(error.what(), line);
        }
        return result;
    }
};

int EventFileReader::peek(std::size_t ahead) {
    while (m_offset + ahead >= m_text.size()) {
        if (m_exhausted)
            return end;
        m_text.erase(0, std::exchange(m_offset, 0));
        const std::string piece = m_read();
        m_exhausted = piece.empty();
        m_text += piece;
    }
    const auto letter = static_cast<unsigned char>(m_text[m_offset + ahead]);
    return letter == '\r' ? '\n' : letter;
}

char EventFileReader::take() {
    char letter = m_text[m_offset++];
    if (letter == '\r') {
        m_offset += peek() != end && m_text[m_offset] == '\n' ? 1 : 0;
        letter = '\n';
    }
    if (letter == '\n') {
        ++m_line;
        m_indent = 0;
        m_atLineStart = true;
    } else if (m_atLineStart) {
        m_atLineStart = letter == ' ' || letter == '\t';
        m_indent += m_atLineStart ? 1 : 0;
    }
    return letter;
}

bool EventFileReader::skipToRecord() {
    for (int letter = peek(); letter != end; letter = peek()) {
        if (isAmong(letter, " \t\n,\x1a\x1e")) {
            take();
        } else if (letter == 0xEF && peek(1) == 0xBB && peek(2) == 0xBF) {
            m_offset += 3; // Files that were joined keep their byte order marks.
        } else if (m_brokenIndent && m_atLineStart && (m_indent > *m_brokenIndent || letter == '}')) {
            while (peek() != end && take() != '\n') {
            }
        } else if (m_inArray ? letter == ']' : letter == '[' && m_holdsArrays.value_or(true)) {
            take();
            m_holdsArrays = true;
            m_inArray = !m_inArray;
            m_brokenIndent.reset();
        } else {
            if (letter == '{' && !m_holdsArrays)
                m_holdsArrays = false;
            return true;
        }
    }
    return false;
}

bool EventFileReader::endsBeforeThisLine(Scan& scan, int first) const {
    if (m_indent > scan.indent)
        return false;
    // One line with more than a bracket on it is a line of JSON Lines, unless the next one carries on from it.
    const std::size_t lineEnd = scan.text.find('\n');
    const bool oneFullLine = scan.bytes > 1 && scan.text.find_first_not_of(" \t\n", lineEnd) == std::string::npos;
    if (!scan.canGoOnWith(first))
        return first == '{' || (oneFullLine && first != '}') || (m_inArray && first == ']' && m_indent < scan.indent);
    if (oneFullLine && first == '{')
        scan.secondLine = lineEnd;
    return false;
}

// Anything else on the line, as in `{"a":1},"b":2}`, shows that the value was not what its writer meant.
bool EventFileReader::endsAfterValue() {
    constexpr std::size_t farthest = 4096;
    for (std::size_t ahead = 0; ahead < farthest; ++ahead) {
        const int letter = peek(ahead);
        if (letter == end || isAmong(letter, m_inArray ? "\n{,]" : "\n{\x1a\x1e\xEF"))
            return true;
        if (!isAmong(letter, " \t,"))
            return false;
    }
    return true;
}

void EventFileReader::scanRecord(Scan& scan) {
    const bool bracketed = isAmong(peek(), "{[");
    for (int letter = peek(); letter != end; letter = peek()) {
        if (!bracketed && (letter == '\n' || (m_inArray && scan.depth == 0 && !scan.inString && isAmong(letter, ",]"))))
            return;
        if (m_atLineStart && m_line > scan.line && !isAmong(letter, " \t\n") && endsBeforeThisLine(scan, letter))
            break;
        scan.add(take());
        if (bracketed && scan.depth == 0) {
            if (!endsAfterValue()) {
                while (peek() != end && peek() != '\n')
                    scan.add(take());
            }
            return;
        }
    }
    scan.unfinished = true;
}

std::optional<FileRecord> EventFileReader::next() {
    if (!skipToRecord()) {
        if (!std::exchange(m_inArray, false))
            return std::nullopt;
        return FileRecord{m_line, {}, "the array is not closed: the file may have been cut short"};
    }
    Scan scan;
    scan.line = m_line;
    scan.indent = m_indent;
    scanRecord(scan);
    const bool severalLines = !scan.unfinished && m_line > scan.line;

    // The first line was cut short and seemed to go on with the lines after it: read those again.
    if (scan.unfinished && scan.secondLine && !scan.pastLimit()) {
        m_text.replace(0, std::exchange(m_offset, 0), scan.text, *scan.secondLine);
        m_line = scan.line;
        scan.text.resize(*scan.secondLine);
        scan.broken = false;
    }
    FileRecord record = scan.record();
    m_brokenIndent = severalLines && !record.problem.empty() ? std::optional(scan.indent) : std::nullopt;
    // An indented member on its own: its object has lost the opening brace.
    if (scan.indent > 0 && scan.text.starts_with('"') && scan.text.find("\":") != std::string::npos)
        m_brokenIndent = scan.indent - 1;
    return record;
}

} // namespace signalbox
