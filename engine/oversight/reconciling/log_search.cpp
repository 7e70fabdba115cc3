#include "signalbox/oversight/reconciling/log_search.h"

#include "signalbox/oversight/queries/names.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/reconciling/log_clock.h"
#include "signalbox/oversight/reconciling/log_matcher.h"
#include "signalbox/oversight/reconciling/postfix_queue.h"

#include <algorithm>
#include <set>

namespace signalbox {
namespace {

constexpr std::size_t longestEvidence = 400;

/// Returns false if it was stopped.
bool readCandidates(Reader& reader, LogSearch& search, Progress& progress) {
    const LogSearch::Request& request = search.request;
    reader.snapshot([&] { requireName(reader, NameKind::Channel, request.channel); });
    for (const EffectStatus status : {EffectStatus::Ambiguous, EffectStatus::Failed, EffectStatus::Delivered}) {
        CandidatesQuery query{request.channel, status, request.by};
        if (status == EffectStatus::Delivered && request.period) {
            query.since = request.period->since;
            query.until = request.period->until;
        }
        for (std::vector<CandidateRow> rows(1); !rows.empty();) {
            if (progress.stopRequested())
                return false;
            reader.snapshot([&] { rows = readRows(reader, query); });
            for (CandidateRow& row : rows) {
                if (search.candidates.size() == LogSearch::mostEffects) {
                    search.remarks.push_back("At most " + words::count(LogSearch::mostEffects) +
                                             " deliveries are looked for: the older " + nameOf(status) +
                                             " ones were not.");
                    return true;
                }
                query.before = row.id;
                search.candidates.push_back({std::move(row), status});
            }
            progress.report(0, 0,
                            words::count(std::ssize(search.candidates), "delivery", "deliveries") + " to look for");
        }
    }
    return true;
}

void checkValues(LogSearch& search) {
    const std::string& path = *search.request.by;
    const auto hasValue = [](const Candidate& candidate) { return !candidate.value.empty(); };
    if (!search.candidates.empty() && std::ranges::none_of(search.candidates, hasValue))
        throw InvalidInput("no delivery on " + search.request.channel + " has a text or a number at " + inQuotes(path) +
                           ". The path begins inside the payload, as in customer.email");
    const auto isShortNumber = [](const Candidate& candidate) {
        return candidate.status == EffectStatus::Ambiguous && candidate.value.size() < 5 &&
               Json::isNumberText(candidate.value);
    };
    if (std::ranges::any_of(search.candidates, isShortNumber))
        search.remarks.push_back("Some values of " + path +
                                 " are short numbers, which a status, size or time may match: read the lines.");
}

/// A digest is found by its first event. A log that has only others of its events shows neither that nor the contrary.
void foldMembersIntoDigests(Candidates& candidates) {
    std::set<std::int64_t> named;
    for (const Candidate& member : candidates) {
        if (member.digestId &&
            (member.logged > Candidate::Logged::AsFailed || member.doubt == Candidate::Doubt::SharedValue))
            named.insert(*member.digestId);
    }
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.digestId.has_value(); });
    for (Candidate& candidate : candidates) {
        if (named.contains(candidate.id) && candidate.logged <= Candidate::Logged::AsFailed)
            candidate.doubt = Candidate::Doubt::PartOfDigest;
    }
}

std::string evidenceIn(std::string_view asWritten, std::string_view searched, std::size_t at) {
    if (asWritten.size() <= longestEvidence)
        return words::shortened(asWritten, 3 * longestEvidence);
    const std::size_t start = at - std::min(at, longestEvidence / 2);
    return (start > 0 ? "…" : "") + words::shortened(searched.substr(start, longestEvidence + 4), longestEvidence);
}

/// Goes through the lines, and notes with each candidate what they say of it.
class LineSearch {
public:
    LineSearch(LogSearch& search, const Json& statusCodes)
        : m_search(search), m_only(search.request.only),
          m_matcher(search.request.by ? makeValueMatcher(search.candidates) : makeIdMatcher(search.candidates)),
          m_statuses(search.request.logs.size(), StatusReader(statusCodes)), m_clocks(search.request.logs.size()) {}

    void read(const LogLine& line) {
        if (m_only && line.isPiece)
            throw InvalidInput("line " + std::to_string(line.number) +
                               " is over 1 MiB long. To keep only some lines, the log needs a line for each request");
        m_line = line;
        m_text = unescaped(line.text, m_room);
        m_isWanted = !m_only || line.text.find(*m_only) != std::string_view::npos ||
                     m_text.find(*m_only) != std::string_view::npos;
        m_search.lines += m_isWanted ? 1 : 0;
        m_namedInLine = 0;
        m_statuses[line.source].see(line);
        m_clocks[line.source].see(line);
        if (m_mails.isFollowingAny())
            m_mails.see(line, m_isWanted);
        m_matcher->match(m_text, m_found);
    }

    void finish() {
        m_mails.finish();
        for (const LogClock& clock : m_clocks) {
            if (const auto period = clock.covered())
                m_search.periodsLogged.push_back(*period);
        }
        if (std::ranges::any_of(m_statuses, &StatusReader::hasLoneStatuses)) {
            for (Candidate& candidate : m_search.candidates) {
                if (candidate.logged == Candidate::Logged::WithoutStatus)
                    candidate.logged = Candidate::Logged::Unclearly;
            }
            m_search.remarks.emplace_back("The log has its statuses on lines of their own, so it is unclear whose they "
                                          "are. Give each request one line, as jq -c '.[]' does.");
        }
        if (m_only && m_mostInALine > 1)
            m_search.remarks.push_back("One line names " + words::count(m_mostInALine) + " deliveries, so " +
                                       inQuotes(*m_only) + " may be about only some of them.");
    }

private:
    void found(Candidate& candidate, std::size_t at) {
        if (candidate.line == m_line.number && candidate.source == m_line.source)
            return;
        candidate.source = static_cast<std::uint32_t>(m_line.source);
        candidate.line = m_line.number;
        if (++m_namedInLine == 1)
            m_status = m_statuses[m_line.source].statusOf(m_line, m_text);
        m_mostInALine = std::max(m_mostInALine, m_isWanted ? m_namedInLine : 0);
        if (candidate.firstAt == candidate.lastAt && candidate.times == 0)
            m_clocks[m_line.source].compare(m_line.text, candidate.lastAt);
        const Sighting sighting{m_status, m_isWanted, m_line.source, m_line.number,
                                evidenceIn(m_line.text, m_text, at)};
        if (!m_mails.follow(candidate, sighting, m_text))
            note(candidate, sighting);
    }

    /// None for a line that `only` drops and that has no status: it may be about anything.
    std::optional<Candidate::Logged> meaningOf(const Sighting& sighting) const {
        using enum Candidate::Logged;
        switch (sighting.status.kind) {
        case LineStatus::Kind::Failure:
            return AsFailed;
        case LineStatus::Kind::Unfinished:
            return Unclearly;
        case LineStatus::Kind::Success:
            return sighting.isWanted ? AsArrived : Unclearly;
        case LineStatus::Kind::Unsure:
        case LineStatus::Kind::None:
            break;
        }
        if (m_only)
            return sighting.isWanted ? std::optional(AsArrived) : std::nullopt;
        return sighting.status.kind == LineStatus::Kind::None ? WithoutStatus : Unclearly;
    }

    void note(Candidate& candidate, const Sighting& sighting) {
        using enum Candidate::Logged;
        const std::optional<Candidate::Logged> logged = meaningOf(sighting);
        if (!logged)
            return;
        ++candidate.times;
        ++m_search.linesByStatus[sighting.status.text];
        m_search.namesAny = m_search.namesAny || sighting.isWanted;
        candidate.arrivals += logged >= WithoutStatus ? 1 : 0;
        candidate.hasFailedLine = candidate.hasFailedLine || logged == AsFailed;
        // Two are enough to show a repeat, and a value such as 200 may be in every line.
        const bool isRepeat = logged >= WithoutStatus && candidate.arrivals == 2;
        if (isRepeat ? logged >= candidate.logged || candidate.text.empty()
                     : logged > candidate.logged && candidate.status != EffectStatus::Delivered) {
            candidate.text = sighting.text;
            candidate.textSource = static_cast<std::uint32_t>(sighting.source);
            candidate.textLine = sighting.line;
        }
        candidate.logged = std::max(candidate.logged, *logged);
    }

    LogSearch& m_search;
    const std::optional<std::string>& m_only;
    std::unique_ptr<LogMatcher> m_matcher;
    const LogMatcher::Found m_found = std::bind_front(&LineSearch::found, this);
    /// One of each for each log.
    std::vector<StatusReader> m_statuses;
    std::vector<LogClock> m_clocks;
    PostfixQueue m_mails{std::bind_front(&LineSearch::note, this)};

    LogLine m_line;
    std::string m_room;
    std::string_view m_text;
    bool m_isWanted = true;
    LineStatus m_status;
    std::int64_t m_namedInLine = 0;
    std::int64_t m_mostInALine = 0;
};

} // namespace

std::shared_ptr<const LogSearch> LogSearch::run(Reader& reader, Request request, Progress& progress) {
    auto search = std::make_shared<LogSearch>(LogSearch{std::move(request)});
    if (!readCandidates(reader, *search, progress))
        return nullptr;
    if (search->request.by)
        checkValues(*search);
    Json statusCodes;
    reader.snapshot(
        [&] { statusCodes = readRows(reader, StatusCodesQuery{search->request.channel}).at(0).statusCodes.parsed(); });
    LineSearch lines(*search, statusCodes);
    if (!forEachLogLine(search->request.logs, progress, std::bind_front(&LineSearch::read, &lines)))
        return nullptr;
    lines.finish();
    foldMembersIntoDigests(search->candidates);
    return search;
}

std::string LogSearch::logNames() const {
    std::vector<std::string> names;
    std::ranges::transform(request.logs, std::back_inserter(names), &LogSource::name);
    return storableText(joined(names), 300);
}

std::string LogSearch::evidenceFor(const Candidate& candidate) const {
    const std::string log = request.logs.size() > 1 ? request.logs.at(candidate.textSource).name() + ", " : "";
    return storableText(log) + "line " + std::to_string(candidate.textLine) + ": " + candidate.text;
}

std::string LogSearch::linesInWords() const {
    std::vector<std::string> parts;
    for (const auto& [status, count] : linesByStatus) {
        if (!status.empty())
            parts.push_back(words::count(count) + " with " + status);
    }
    if (const auto without = linesByStatus.find(""); without != linesByStatus.end())
        parts.push_back(words::count(without->second) + " without a status");
    return joined(parts);
}

std::optional<LogPeriod> LogSearch::periodCovered() const {
    LogPeriod period{Timestamp::max(), Timestamp::min()};
    for (const LogPeriod& logged : periodsLogged) {
        period.since = std::min(period.since, Timestamp(std::chrono::ceil<Duration>(logged.since)));
        period.until = std::max(period.until, Timestamp(std::chrono::floor<Duration>(logged.until)));
    }
    for (const Candidate& candidate : candidates) {
        if (candidate.times == 0)
            continue;
        // Of several attempts, the log may have only one.
        period.since = std::min(period.since, Timestamp(std::chrono::floor<Duration>(candidate.lastAt)));
        period.until = std::max(period.until, Timestamp(std::chrono::floor<Duration>(candidate.firstAt) + Duration(1)));
    }
    return period.since < period.until ? std::optional(period) : std::nullopt;
}

} // namespace signalbox
