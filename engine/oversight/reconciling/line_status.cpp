#include "signalbox/oversight/reconciling/line_status.h"

#include "signalbox/channels/attempt.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <boost/algorithm/string/trim.hpp>
#include <boost/regex.hpp>
#include <boost/tokenizer.hpp>

#include <algorithm>
#include <deque>

namespace signalbox {
namespace {

using StatusKind = LineStatus::Kind;

constexpr std::int64_t lastLineOfAHeader = 20;
constexpr std::size_t longestRecord = std::size_t{256} * 1024;

/// So that status_code, statusCode and "Status Code" are one name.
std::string plainName(std::string_view name) {
    std::string plain = lowerCase(name);
    std::erase_if(plain, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return plain;
}

/// From 0 for the names that surely mean the request's status. None for a name that means something else.
std::optional<int> rankOfStatusName(std::string_view name) {
    static const boost::regex exact("(http|response|res|sc|downstream|edgeresponse|elb|httpresponse)?"
                                    "status(code)?|(response|http)code");
    const std::string plain = plainName(name);
    if (boost::regex_match(plain, exact))
        return plain == "status" ? 1 : 0;
    return plain == "result" || plain == "outcome" ? std::optional(2) : std::nullopt;
}

/// What was sent has fields of its own, which say nothing of the request.
bool holdsTheMessage(std::string_view name) {
    static const boost::regex names("(req(uest)?)?(body|payload|data|headers|params|query)|event");
    return boost::regex_match(plainName(name), names);
}

std::vector<std::string> cellsOf(std::string_view line, char separator) {
    using Csv = boost::escaped_list_separator<char>;
    const Csv csv("", std::string(1, separator), "\"");
    std::vector<std::string> cells;
    for (const std::string& cell :
         boost::tokenizer<Csv, std::string_view::const_iterator>(line.begin(), line.end(), csv)) {
        // Where spaces separate, they also align.
        if (separator != ' ' || !cell.empty())
            cells.push_back(boost::trim_copy(cell));
    }
    return cells;
}

std::optional<std::string> firstGroup(std::string_view text, const boost::regex& pattern) {
    boost::match_results<std::string_view::const_iterator> match;
    return boost::regex_search(text.begin(), text.end(), match, pattern) ? std::optional(match.str(1)) : std::nullopt;
}

} // namespace

void StatusReader::see(const LogLine& line) {
    static const boost::regex member(R"re(^\s+"([\w.-]+)": ?"?(\w+)"?,?\s*$)re");
    if (boost::match_results<std::string_view::const_iterator> lone;
        !m_hasLoneStatuses && line.text.size() < 80 && line.text.find("\":") != std::string_view::npos &&
        boost::regex_match(line.text.begin(), line.text.end(), lone, member))
        m_hasLoneStatuses = rankOfStatusName(lone.str(1)) && judge(lone.str(2));

    constexpr std::string_view fields = "#Fields: ";
    const bool isW3c = line.text.starts_with(fields);
    if (!isW3c && (m_table || line.number > lastLineOfAHeader || line.text.size() > 4096 ||
                   line.text.find_first_of("{=") != std::string_view::npos))
        return;
    const auto isValue = [](const std::string& cell) {
        return !cell.empty() && std::isdigit(static_cast<unsigned char>(cell[0])) != 0;
    };
    for (const char separator : std::string_view(isW3c ? " " : ",;\t| ")) {
        const std::vector<std::string> names = cellsOf(line.text.substr(isW3c ? fields.size() : 0), separator);
        const auto rank = [](const std::string& name) { return rankOfStatusName(name).value_or(9); };
        const auto best = std::ranges::min_element(names, {}, rank);
        if (names.size() > 1 && rankOfStatusName(*best) && std::ranges::none_of(names, isValue)) {
            m_table = Table{separator, names.size(), static_cast<std::size_t>(best - names.begin())};
            return;
        }
    }
}

LineStatus StatusReader::statusOf(const LogLine& line, std::string_view unescaped) const {
    static const boost::regex failure(R"re((?:status|code)"?\s*[:=]\s*"?([45]\d\d)\b)re", boost::regex::icase);
    std::optional<LineStatus> status;
    if (!line.isPiece && line.text.size() <= longestRecord) {
        status = inTable(line.text);
        status = status ? status : inJson(line.text);
        status = status ? status : inText(line.text);
        status = status || unescaped == line.text ? status : inText(unescaped);
    }
    if (status)
        return *status;
    // A line too long to take apart has many requests, and searching it once for each would take too long.
    if (line.isPiece || line.text.size() > longestRecord)
        return {line.text.find("tatus") == std::string_view::npos ? StatusKind::None : StatusKind::Unsure};
    return {firstGroup(unescaped, failure) ? StatusKind::Unsure : StatusKind::None};
}

std::optional<LineStatus> StatusReader::inTable(std::string_view line) const {
    if (!m_table)
        return std::nullopt;
    const std::vector<std::string> cells = cellsOf(line, m_table->separator);
    // A last column may hold the separator unquoted, and an empty one may be left out.
    const bool fits =
        cells.size() == m_table->columns || (m_table->separator != ' ' && cells.size() > m_table->statusColumn);
    return fits ? judge(cells[m_table->statusColumn]) : std::nullopt;
}

std::optional<LineStatus> StatusReader::inJson(std::string_view line) const try {
    const std::size_t start = line.find("{\"");
    if (start == std::string_view::npos)
        return std::nullopt;
    const Json record = Json::parse(line.substr(start, line.rfind('}') + 1 - start));
    // After an access log's own fields, an object is the request's body.
    if (start > 0 && inText(line.substr(0, start)))
        return std::nullopt;
    std::optional<LineStatus> inWords;
    // The outermost first.
    for (std::deque<const Json*> objects{&record}; !objects.empty(); objects.pop_front()) {
        for (const auto& [name, value] : objects.front()->members()) {
            if (value.isObject() && !holdsTheMessage(name))
                objects.push_back(&value);
            const auto status = !value.text().empty() && rankOfStatusName(name) ? judge(value.text()) : std::nullopt;
            if (status && std::isdigit(static_cast<unsigned char>(status->text[0])) != 0)
                return status;
            inWords = inWords || objects.front() != &record ? inWords : status;
        }
    }
    return inWords;
} catch (const InvalidInput&) {
    return std::nullopt;
}

std::optional<LineStatus> StatusReader::inText(std::string_view line) const {
    static const boost::regex colours("\x1b\\[[0-9;]*m");
    static const std::array accessLogs{
        // Apache, nginx and most frameworks; then HAProxy, a load balancer of AWS, and Gin.
        boost::regex(R"(\b(?:POST|PUT|PATCH|DELETE|GET) \S+(?: HTTP/[\d.]+)?"? (?:- )?(\d{3}|0)(?![\w.]))"),
        boost::regex(R"( -?\d+/-?\d+/-?\d+/-?\d+/\+?\d+ (\d{3}|-1) )"),
        boost::regex(R"( (\d{3}) (?:\d{3}|-) \d+ \d+ "[A-Z]+ )"), boost::regex(R"(^\[GIN\] [^|]+\| *(\d{3}) *\|)")};
    static const boost::regex pair(R"((?:^|\s)([\w.-]+)="?([\w-]+))");
    const std::string text = line.find('\x1b') == std::string_view::npos
                                 ? std::string(line)
                                 : boost::regex_replace(std::string(line), colours, "");
    for (const boost::regex& form : accessLogs) {
        if (const auto code = firstGroup(text, form))
            return judge(*code);
    }
    for (boost::sregex_iterator found(text.begin(), text.end(), pair), end; found != end; ++found) {
        if (auto status = rankOfStatusName(found->str(1)) ? judge(found->str(2)) : std::nullopt)
            return status;
    }
    return std::nullopt;
}

std::optional<LineStatus> StatusReader::judge(std::string_view value) const {
    static const boost::regex number(R"(^([1-5]\d\d)(?!\d))");
    static const boost::regex success("ok|success(ful)?|succeeded|accepted|delivered|sent");
    static const boost::regex failure("error|fail(ed|ure)?|rejected|refused|bounced");
    const std::string word = lowerCase(value);
    const std::optional<std::string> code = firstGroup(word, number);
    if (!code) {
        if (word == "0" || word == "000" || word == "-1" || word == "deferred" || word == "timeout")
            return LineStatus{StatusKind::Unfinished, word};
        if (!boost::regex_match(word, success) && !boost::regex_match(word, failure))
            return std::nullopt;
        return LineStatus{boost::regex_match(word, success) ? StatusKind::Success : StatusKind::Failure, word};
    }
    if (const auto own = reassignedOutcome(m_statusCodes, std::stoi(*code)); own && own != Outcome::Unclear)
        return LineStatus{own == Outcome::Delivered ? StatusKind::Success : StatusKind::Failure, *code};
    // 499 and 460 say that the sender stopped waiting, not what the service then did. 302 and 303 often follow a
    // success.
    if (*code == "499" || *code == "460" || *code == "302" || *code == "303" || code->starts_with('1'))
        return LineStatus{StatusKind::Unfinished, *code};
    return LineStatus{code->starts_with('2') ? StatusKind::Success : StatusKind::Failure, *code};
}

} // namespace signalbox
