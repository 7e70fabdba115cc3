#pragma once

#include "signalbox/core/json.h"
#include "signalbox/oversight/reconciling/log_lines.h"

namespace signalbox {

/// What a line of a log says of its request.
struct LineStatus {
    /// From the weakest evidence of arrival to the strongest.
    enum class Kind : std::uint8_t {
        Failure,
        /// The log's own server does not know: its client left, or the mail is still in its queue.
        Unfinished,
        /// A failure stands in the line, but it may be about something else.
        Unsure,
        None,
        Success,
    };

    Kind kind = Kind::None;
    /// As the log has it, such as "502" or "bounced".
    std::string text = {};
};

/// Finds the status in the lines of one log: an access log, JSON Lines, logfmt or a table with a header.
class StatusReader {
public:
    /// `statusCodes` is the channel's setting of that name.
    explicit StatusReader(Json statusCodes) : m_statusCodes(std::move(statusCodes)) {}

    /// For every line, since one of them may be a table's header.
    void see(const LogLine& line);
    /// `unescaped` is the same line with its escapes undone.
    LineStatus statusOf(const LogLine& line, std::string_view unescaped) const;
    /// Whether a status has stood alone on a line, as in indented JSON, and so apart from what it is about.
    bool hasLoneStatuses() const { return m_hasLoneStatuses; }

private:
    struct Table {
        char separator = ',';
        std::size_t columns = 0;
        std::size_t statusColumn = 0;
    };

    std::optional<LineStatus> inTable(std::string_view line) const;
    std::optional<LineStatus> inJson(std::string_view line) const;
    std::optional<LineStatus> inText(std::string_view line) const;
    /// None if the value is no status that is known, such as "paid".
    std::optional<LineStatus> judge(std::string_view value) const;

    Json m_statusCodes;
    std::optional<Table> m_table;
    bool m_hasLoneStatuses = false;
};

} // namespace signalbox
