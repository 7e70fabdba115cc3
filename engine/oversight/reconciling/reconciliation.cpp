#include "signalbox/oversight/reconciling/reconciliation.h"

#include "signalbox/oversight/actions/bulk_action.h"
#include "signalbox/oversight/queries/words.h"

#include <algorithm>

namespace signalbox {
namespace {

std::string countOfDeliveries(std::size_t count) {
    return words::count(static_cast<std::int64_t>(count), "delivery", "deliveries");
}

/// A line without a status shows an arrival, unless the log or the receiver's own reply has shown a failure.
bool hasArrived(const Candidate& candidate) {
    return candidate.logged == Candidate::Logged::AsArrived ||
           (candidate.logged == Candidate::Logged::WithoutStatus && !candidate.hasFailedLine && !candidate.errorCode);
}

std::string whyNoProof(const Candidate& candidate) {
    if (candidate.logged == Candidate::Logged::Unclearly)
        return "its status does not say what the receiver did: ";
    if (candidate.logged != Candidate::Logged::WithoutStatus || hasArrived(candidate))
        return {};
    return "the line has no status, and " +
           (candidate.errorCode ? "the receiver answered " + std::to_string(*candidate.errorCode)
                                : "another shows a failure") +
           ": ";
}

} // namespace

Reconciliation::Reconciliation(std::shared_ptr<const LogSearch> search, std::optional<LogPeriod> period,
                               std::optional<Resolution> missing)
    : m_search(std::move(search)), m_period(period), m_missing(missing),
      m_isUsable(m_search->namesAny ||
                 std::ranges::count(m_search->candidates, Candidate::Doubt::SharedValue, &Candidate::doubt) > 0) {
    if (missing && !period)
        throw InvalidInput("what a log lacks counts only within the time that it covers: give its start and its end");
    if (period && period->since >= period->until)
        throw InvalidInput("the time that the log covers must begin before it ends");
    for (const auto& group : enumerators<LogGroup>()) {
        if (period || group.first != LogGroup::DeliveredButMissing)
            m_groups[group.first];
    }
    std::for_each(m_search->candidates.rbegin(), m_search->candidates.rend(),
                  [this](const Candidate& candidate) { sort(candidate); });
}

void Reconciliation::sort(const Candidate& candidate) {
    const auto add = [&](LogGroup group) { m_groups.at(group).push_back(&candidate); };
    const bool isCovered = !m_period || (candidate.firstAt >= m_period->since && candidate.lastAt < m_period->until);
    const bool isWhole = m_isUsable && candidate.doubt == Candidate::Doubt::None && isCovered;
    const bool isMissing = isWhole && candidate.logged == Candidate::Logged::Nowhere;
    const bool hasFailed = isWhole && candidate.logged == Candidate::Logged::AsFailed;
    if (candidate.arrivals > 1)
        add(LogGroup::Repeated);
    if (candidate.status == EffectStatus::Ambiguous)
        add(hasArrived(candidate) ? LogGroup::Found
            : hasFailed           ? LogGroup::LoggedAsFailed
            : isMissing           ? LogGroup::Missing
                                  : LogGroup::Undecided);
    else if (candidate.status == EffectStatus::Failed && hasArrived(candidate))
        add(LogGroup::FailedButFound);
    else if (candidate.status == EffectStatus::Delivered && isMissing && m_period)
        add(LogGroup::DeliveredButMissing);
}

std::string Reconciliation::meaningOf(LogGroup group) const {
    const std::string fate = !m_missing                        ? "stay as they are"
                             : m_missing == Resolution::Resend ? "are sent again"
                                                               : "are discarded";
    switch (group) {
    case LogGroup::Found:
        return "ambiguous and in the log: they become delivered";
    case LogGroup::LoggedAsFailed:
        return "ambiguous, and in the log only with an error: they " + fate;
    case LogGroup::Missing:
        return "ambiguous and not in the log: they " + fate;
    case LogGroup::Undecided:
        return "ambiguous, and the log cannot tell: they stay as they are";
    case LogGroup::Repeated:
        return "in the log more than once";
    case LogGroup::FailedButFound:
        return "failed, yet in the log: they stay failed";
    case LogGroup::DeliveredButMissing:
        break;
    }
    return "delivered, yet not in the log: it may not be whole";
}

std::string Reconciliation::detailOf(const Candidate& candidate) const {
    if (!candidate.text.empty())
        return (candidate.status == EffectStatus::Ambiguous ? whyNoProof(candidate) : "") +
               (candidate.times > 1 ? words::count(candidate.times, "time") + ", as in " : "") +
               m_search->evidenceFor(candidate);
    switch (candidate.doubt) {
    case Candidate::Doubt::CutShort:
        return "the log has only the beginning of its id";
    case Candidate::Doubt::NoValue:
        return "its payload has no value at " + *m_search->request.by + " that can be looked for";
    case Candidate::Doubt::SharedValue:
        return "its value is in the log, but is another delivery's too";
    case Candidate::Doubt::PartOfDigest:
        return "the log has some events of its digest, but not the first";
    case Candidate::Doubt::None:
        break;
    }
    const bool isOutside = m_period && (candidate.firstAt < m_period->since || candidate.lastAt >= m_period->until);
    return isOutside ? "it was sent outside the time that the log covers" : "";
}

std::string Reconciliation::lineFor(const Candidate& candidate) const {
    const std::string detail = detailOf(candidate);
    if (candidate.times > 0)
        return detail;
    return (candidate.value.empty() ? candidate.deliveryId : words::shortened(candidate.value, 80)) + ", sent at " +
           formatTimestamp(candidate.lastAt).substr(0, 19) + (detail.empty() ? "Z" : "Z: " + detail);
}

std::int64_t Reconciliation::size() const {
    return std::ssize(m_groups.at(LogGroup::Found)) + static_cast<std::int64_t>(m_missing ? unarrived() : 0);
}

std::string Reconciliation::whyUnusable() const {
    const LogSearch::Request& request = m_search->request;
    const std::string sought = request.by ? "value of " + *request.by : "delivery id";
    if (m_search->lines == 0)
        return request.only
                   ? "No line of the log contains " + inQuotes(*request.only) + ", so no " + sought + " is left"
                   : "The log is empty, and so holds no " + sought;
    return (request.only ? "The lines that contain " + inQuotes(*request.only) + " hold" : "The log holds") +
           (" no " + sought + " of " + request.channel) + " (" + words::count(m_search->lines, "line") + " read)";
}

Report Reconciliation::preview() const {
    if (!m_isUsable)
        return {.summary = whyUnusable() + ". It proves nothing, and nothing is sent or changed because of it.",
                .tone = Tone::Bad,
                .remarks = m_search->remarks};
    const std::size_t found = m_groups.at(LogGroup::Found).size();
    const std::size_t missing = unarrived();
    const std::string& channel = m_search->request.channel;
    Report report{.summary = "Mark " + countOfDeliveries(found) + " to " + channel + " as delivered",
                  .tone = Tone::Info,
                  .remarks = m_search->remarks};
    if (m_missing)
        report.summary += m_missing == Resolution::Resend ? ", and send " + countOfDeliveries(missing) + " again"
                                                          : ", and discard " + countOfDeliveries(missing);
    report.summary = size() > 0 ? report.summary + '?' : "The log settles no ambiguous delivery to " + channel + '.';
    if (const auto left = missing * (m_missing ? 0 : 1) + m_groups.at(LogGroup::Undecided).size();
        left > 0 && size() > 0)
        report.summary += " That leaves " + words::count(static_cast<std::int64_t>(left)) + " ambiguous.";
    if (std::ranges::any_of(m_groups.at(LogGroup::Undecided),
                            [](const Candidate* each) { return each->logged == Candidate::Logged::WithoutStatus; }))
        report.remarks.emplace_back("Some lines have no status, and their requests got an error. Say what a line of "
                                    "success contains, and they count.");
    if (sends() && m_search->linesByStatus.contains("504"))
        report.remarks.emplace_back(
            "504 says that a gateway stopped waiting. The service behind it may have done the work all the same.");
    if (const auto lacking = m_groups.find(LogGroup::DeliveredButMissing);
        m_missing && lacking != m_groups.end() && !lacking->second.empty()) {
        report.tone = Tone::Warning;
        report.remarks.push_back("The log lacks " + countOfDeliveries(lacking->second.size()) +
                                 " that the receiver accepted in this time, so it may lack others that arrived.");
    }
    return report;
}

Report Reconciliation::carryOut(const Operator& actor, const std::string& note, Progress& progress) const {
    // A target is a place in this list.
    std::vector<const Candidate*> chosen = m_groups.at(LogGroup::Found);
    for (const LogGroup group : {LogGroup::LoggedAsFailed, LogGroup::Missing}) {
        if (m_missing)
            std::ranges::copy(m_groups.at(group), std::back_inserter(chosen));
    }
    Targets targets;
    for (std::size_t index = 0; index < chosen.size(); ++index)
        targets.add({std::to_string(index), {}});

    std::int64_t delivered = 0;
    const auto step = [&](const Operator& who, const Targets::Batch& batch, const std::string& why) {
        std::vector<LoggedEffect> found;
        std::vector<LoggedEffect> missing;
        for (const std::size_t index : idsAs<std::size_t>(batch)) {
            const Candidate& candidate = *chosen[index];
            (hasArrived(candidate) ? found : missing)
                .push_back({candidate.effectKey, candidate.times > 0 ? m_search->evidenceFor(candidate) : ""});
        }
        BulkResult result = who.deliveries().settleFound(found, m_search->logNames(), why);
        delivered += result.changed;
        if (!missing.empty()) {
            BulkResult rest =
                who.deliveries().settleUnarrived(missing, *m_missing, m_search->logNames(), *m_period, why);
            result.changed += rest.changed;
            std::ranges::move(rest.skipped, std::back_inserter(result.skipped));
        }
        return result;
    };
    const BulkAction settling{.singular = "delivery", .plural = "deliveries"};
    Report report = settling.inBatches("Settled {} by the log", step).run(actor, targets, note, progress);
    if (report.changed > 0) {
        report.summary += " Marked delivered: " + words::count(delivered) + '.';
        if (m_missing)
            report.summary += (m_missing == Resolution::Resend ? " Queued to be sent again: " : " Discarded: ") +
                              words::count(report.changed - delivered) + '.';
    }
    return report;
}

} // namespace signalbox
