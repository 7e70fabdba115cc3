#include "signalbox/reconciling/log_search.h"

#include "signalbox/queries/names.h"
#include "signalbox/queries/words.h"
#include "signalbox/reconciling/log_matcher.h"

#include <algorithm>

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

std::string evidenceIn(std::string_view asWritten, std::string_view searched, std::size_t at) {
    if (asWritten.size() <= longestEvidence)
        return words::shortened(asWritten, 3 * longestEvidence);
    const std::size_t start = at - std::min(at, longestEvidence / 2);
    return (start > 0 ? "…" : "") + words::shortened(searched.substr(start, longestEvidence + 4), longestEvidence);
}

bool searchLines(LogSearch& search, Progress& progress) {
    const std::optional<std::string>& only = search.request.only;
    const auto matcher = search.request.by ? makeValueMatcher(search.candidates) : makeIdMatcher(search.candidates);
    std::string room;
    LogLine line;
    std::string_view text;
    std::int64_t namedInLine = 0;
    std::int64_t mostInALine = 0;
    const LogMatcher::Found note = [&](Candidate& candidate, std::size_t at) {
        if (candidate.line == line.number && candidate.source == line.source)
            return;
        mostInALine = std::max(mostInALine, ++namedInLine);
        candidate.source = static_cast<std::uint32_t>(line.source);
        candidate.line = line.number;
        // Two are enough to show a repeat, and a value such as 200 may be in every line.
        if (++candidate.times <= 2 && (candidate.status != EffectStatus::Delivered || candidate.times == 2)) {
            candidate.text = evidenceIn(line.text, text, at);
            candidate.text.shrink_to_fit();
            candidate.textSource = candidate.source;
            candidate.textLine = line.number;
        }
    };
    const bool isWhole = forEachLogLine(search.request.logs, progress, [&](const LogLine& next) {
        if (only && next.isPiece)
            throw InvalidInput("line " + std::to_string(next.number) +
                               " is over 1 MiB long. To keep only some lines, the log needs a line for each request");
        line = next;
        text = unescaped(line.text, room);
        if (only && line.text.find(*only) == std::string_view::npos && text.find(*only) == std::string_view::npos)
            return;
        ++search.lines;
        namedInLine = 0;
        matcher->match(text, note);
    });
    if (only && mostInALine > 1)
        search.remarks.push_back("One line names " + words::count(mostInALine) + " deliveries, so " + inQuotes(*only) +
                                 " may be about only some of them.");
    return isWhole;
}

} // namespace

std::shared_ptr<const LogSearch> LogSearch::run(Reader& reader, Request request, Progress& progress) {
    auto search = std::make_shared<LogSearch>(LogSearch{std::move(request)});
    if (!readCandidates(reader, *search, progress))
        return nullptr;
    if (search->request.by)
        checkValues(*search);
    return searchLines(*search, progress) ? search : nullptr;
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

std::optional<LogPeriod> LogSearch::periodSeen() const {
    LogPeriod period{Timestamp::max(), Timestamp::min()};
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
