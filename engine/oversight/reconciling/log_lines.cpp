#include "signalbox/oversight/reconciling/log_lines.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text_decoding.h"
#include "signalbox/oversight/queries/words.h"

#include <unicode/unistr.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <memory>

namespace signalbox {
namespace {

constexpr std::size_t longestLogLine = std::size_t{1} << 20;
constexpr unsigned logChunkBytes = 256 << 10;

class LineSplitter {
public:
    LineSplitter(std::size_t source, const std::function<void(const LogLine&)>& take)
        : m_line{.source = source, .number = 1}, m_take(take) {}

    /// An empty piece ends the log.
    void feed(std::string_view bytes) {
        m_decoder.decode(bytes, m_text);
        std::string_view rest = m_text;
        // A lone CR ends lines only where no LF does.
        const char end = rest.find('\n') == std::string_view::npos && !m_sawFeed ? '\r' : '\n';
        m_sawFeed = m_sawFeed || end == '\n';
        for (std::size_t length = 0; (length = rest.find(end)) != std::string_view::npos;) {
            hand(rest.substr(0, length));
            rest.remove_prefix(length + 1);
            m_line.isPiece = false;
            ++m_line.number;
        }
        if (rest.size() > longestLogLine) {
            const std::size_t gap = rest.find_last_of(",\"");
            const std::size_t length = gap == std::string_view::npos || gap == 0 ? rest.size() : gap;
            m_line.isPiece = true;
            hand(rest.substr(0, length));
            rest.remove_prefix(length);
        }
        if (bytes.empty())
            hand(rest);
        m_text.erase(0, m_text.size() - rest.size());
    }

    std::int64_t lines() const { return m_line.number; }

private:
    void hand(std::string_view text) {
        m_line.text = text.substr(0, text.size() - (text.ends_with('\r') ? 1 : 0));
        if (!m_line.text.empty())
            m_take(m_line);
    }

    LogLine m_line;
    const std::function<void(const LogLine&)>& m_take;
    TextDecoder m_decoder;
    std::string m_text;
    bool m_sawFeed = false;
};

std::int64_t sizeOfLog(const LogSource& source) {
    std::error_code unknown;
    const auto size = source.text ? source.text->size() : std::filesystem::file_size(source.path, unknown);
    return unknown ? 0 : static_cast<std::int64_t>(size);
}

/// `reached` is told how many of the file's own bytes are read, and returns whether to go on.
bool feedFile(const LogSource& source, LineSplitter& splitter, const std::function<bool(std::int64_t)>& reached) {
    // zlib passes a file through that is not gzipped.
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(
        source.path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(source.path.c_str(), "rbe"), gzclose);
    if (!file)
        throw InvalidInput("cannot read " + source.path + ": " + std::strerror(errno));
    std::string chunk(logChunkBytes, '\0');
    for (int size = 0; (size = gzread(file.get(), chunk.data(), logChunkBytes)) > 0;) {
        splitter.feed({chunk.data(), static_cast<std::size_t>(size)});
        if (!reached(gzoffset(file.get())))
            return false;
    }
    int error = Z_OK;
    const std::string why = gzerror(file.get(), &error);
    if (error != Z_OK)
        throw InvalidInput("cannot read " + why);
    return true;
}

std::optional<char16_t> hexAt(std::string_view text, std::size_t at, std::size_t digits) {
    std::uint16_t value = 0;
    if (at + digits > text.size() ||
        std::from_chars(&text[at], &text[at] + digits, value, 16).ptr != &text[at] + digits)
        return std::nullopt;
    return value;
}

/// Appends what the escape at the start of `text` stands for, and returns its length.
std::size_t appendEscape(std::string_view text, std::string& out) {
    const bool isPercent = text[0] == '%';
    const char kind = text.size() > 1 && !isPercent ? text[1] : '\0';
    if (const auto byte = isPercent || kind == 'x' ? hexAt(text, isPercent ? 1 : 2, 2) : std::nullopt) {
        out += static_cast<char>(*byte);
        return isPercent ? 3 : 4;
    }
    if (const auto unit = kind == 'u' ? hexAt(text, 2, 4) : std::nullopt) {
        icu::UnicodeString(*unit).toUTF8String(out);
        return 6;
    }
    const bool isSpace = kind == 'n' || kind == 'r' || kind == 't';
    const bool isItself = kind == '/' || kind == '"' || kind == '\\';
    out += isSpace ? ' ' : isItself ? kind : text[0];
    return isSpace || isItself ? 2 : 1;
}

} // namespace

std::string LogSource::name() const {
    return text ? path : path == "-" ? "standard input" : std::filesystem::path(path).filename().string();
}

bool forEachLogLine(const std::vector<LogSource>& sources, Progress& progress,
                    const std::function<void(const LogLine&)>& take) {
    std::int64_t total = 0;
    for (const LogSource& source : sources)
        total += sizeOfLog(source);
    std::int64_t before = 0;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const LogSource& source = sources[index];
        LineSplitter splitter(index, take);
        const auto reached = [&](std::int64_t bytes) {
            progress.report(std::min(before + bytes, total), total,
                            source.name() + ", line " + words::count(splitter.lines()));
            return !progress.stopRequested();
        };
        if (source.text && !source.text->empty())
            splitter.feed(*source.text);
        else if (!source.text && !feedFile(source, splitter, reached))
            return false;
        splitter.feed({});
        before += sizeOfLog(source);
    }
    return !progress.stopRequested();
}

std::string_view unescaped(std::string_view line, std::string& room) {
    if (line.find('%') == std::string_view::npos && line.find('\\') == std::string_view::npos)
        return line;
    room.clear();
    while (!line.empty()) {
        const auto plain = std::ranges::find_if(line, [](char c) { return c == '%' || c == '\\'; }) - line.begin();
        room += line.substr(0, plain);
        line.remove_prefix(plain);
        if (!line.empty())
            line.remove_prefix(appendEscape(line, room));
    }
    return room;
}

} // namespace signalbox
