#include "signalbox/oversight/actions/erasing.h"

#include "signalbox/oversight/queries/where.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/worker/services/troubles.h"

#include <fmt/format.h>

#include <thread>

namespace signalbox {
namespace {

using namespace std::chrono_literals;

/// Longer than a send may take by default.
constexpr auto longestWait = 45s;

struct Wording {
    std::string_view what;
    const char* preview;
    const char* done;
};

constexpr std::array<Wording, 11> wordings{
    {{"events", "events named {}", "events named {}"},
     {"executions", "executions of {}", "executions of {}"},
     {"effects", "deliveries on {}", "deliveries on {}"},
     {"quarantined", "deliveries from {} would be deleted from the quarantine", "deleted from the quarantine of {}"},
     {"schedules", "schedules that emit {} would be removed", "schedules that emit {} were removed"},
     {"sent", "already sent to {}, which has its own copy", "had been sent to {}, which has its own copy"},
     {"maybe_sent", "may have been sent to {}", "may have been sent to {}"},
     {"cancelled", "executions of {} would be cancelled", "executions of {} were cancelled"},
     {"discarded", "deliveries on {} would be discarded", "deliveries on {} were discarded"},
     {"running", "executions of {} would go on without it", "executions of {} go on without it"},
     {"unsent", "open deliveries on {} would go on without it", "open deliveries on {} go on without it"}}};

/// The sum of what the calls of one erasure have returned.
class ErasureCounts {
public:
    /// Returns whether another call is due.
    bool add(const Result& result) {
        m_unfinished = 0;
        for (const Row row : result) {
            if (row["what"].view() == "busy" || row["what"].view() == "left")
                m_unfinished += row["count"].integer();
            else
                m_counts[row["what"].text()][row["target"].text()] += row["count"].integer();
        }
        return m_unfinished > 0;
    }

    /// Calls until nothing is left. Returns false if it was stopped, or has waited too long for what is under way.
    bool repeat(Progress& progress, const std::function<Result()>& call) {
        for (auto deadline = std::chrono::steady_clock::now() + longestWait;;) {
            const std::int64_t before = events();
            try {
                if (!add(call()))
                    return true;
            } catch (const DatabaseError& error) {
                if (!isLockConflict(error))
                    throw;
            }
            if (events() > before) {
                deadline = std::chrono::steady_clock::now() + longestWait;
                progress.report(events(), events() + m_unfinished, words::count(events(), "event") + " erased");
            } else {
                progress.report(0, 0, "Waiting for a send or a step that is under way");
                std::this_thread::sleep_for(100ms);
            }
            if (progress.stopRequested() || std::chrono::steady_clock::now() > deadline)
                return false;
        }
    }

    std::int64_t events() const {
        std::int64_t sum = 0;
        for (const auto& entry : m_counts.contains("events") ? m_counts.at("events") : ByTarget())
            sum += entry.second;
        return sum;
    }

    std::vector<Report::Line> lines(const char* Wording::*tense) const {
        std::vector<Report::Line> lines;
        for (const Wording& wording : wordings) {
            const auto found = m_counts.find(std::string(wording.what));
            for (const auto& [target, count] : found == m_counts.end() ? ByTarget() : found->second)
                lines.push_back({count,
                                 fmt::format(fmt::runtime(wording.*tense), target),
                                 {},
                                 Json{{"kind", wording.what}, {"target", target}}});
        }
        return lines;
    }

    Report report(bool isFinished) const {
        return {.summary =
                    "Erased the data of " + words::count(events(), "event") + '.' +
                    (isFinished
                         ? ""
                         : " It is not finished, as it was stopped or something is still under way. Run it again."),
                .tone = isFinished ? Tone::Good : Tone::Warning,
                .lines = lines(&Wording::done),
                .changed = events(),
                .unfinished = !isFinished};
    }

private:
    using ByTarget = std::map<std::string, std::int64_t>;

    std::map<std::string, ByTarget> m_counts;
    std::int64_t m_unfinished = 0;
};

std::string withBracesDoubled(const std::string& text) {
    return joined(splitAt(joined(splitAt(text, '{'), "{{"), '}'), "}}");
}

} // namespace

BulkAction eraseAboutAction(const Subject& subject) {
    BulkAction action{.title = "Erase everything about " + withBracesDoubled(words::shortened(subject.text(), 100)),
                      .consequence = "The data goes from these events and from every copy, for good. A repeat is still "
                                     "dropped. Backups keep what they have.",
                      .button = "Erase",
                      .isRisky = true,
                      .needsNote = true};
    action.preview = [subject](const Operator& actor, const Targets&, Progress&) {
        ErasureCounts counts;
        const bool hasMore = counts.add(actor.forReading().query(
            "select * from signalbox.erase_about($1, $2, null, p_dry_run => true)", subject.kind, subject.value));
        return Report{.summary = hasMore ? "These are only the newest 100,000 events. All would be erased."
                                 : counts.events() == 0 ? "No stored event is about it."
                                                        : "",
                      .tone = Tone::Info,
                      .lines = counts.lines(&Wording::preview)};
    };
    action.run = [subject](const Operator& actor, const Targets&, const std::string& note, Progress& progress) {
        ErasureCounts counts;
        const bool isFinished = counts.repeat(progress, [&] {
            return actor.forWriting().query("select * from signalbox.erase_about($1, $2, $3, $4)", subject.kind,
                                            subject.value, note, actor.name());
        });
        return counts.report(isFinished);
    };
    return action;
}

Targets targetsOf(const Subject& subject) {
    Targets targets;
    targets.add({subject.kind, subject.text()});
    return targets;
}

ListAction<EventFilter> eraseFieldAction(const std::string& field) {
    BulkAction action{.title = "Erase " + withBracesDoubled(field) + " from {}",
                      .singular = "event",
                      .plural = "events",
                      .consequence = "Its value becomes [erased] in these events and in every copy, for good. Backups "
                                     "keep what they have.",
                      .button = "Erase",
                      .isRisky = true,
                      .needsNote = true};
    action.preview = [field](const Operator& actor, const Targets& targets, Progress& progress) {
        ErasureCounts counts;
        Report report = targets.forEachBatch(progress, [&](const Targets::Batch& ids) {
            counts.add(actor.forReading().query("select * from signalbox.erase_field($1, $2, null, p_dry_run => true)",
                                                ids, field));
        });
        report.lines = counts.lines(&Wording::preview);
        report.summary += counts.events() == 0 ? "None of them has that field." : "";
        return report;
    };
    action.run = [field](const Operator& actor, const Targets& targets, const std::string& note, Progress& progress) {
        ErasureCounts counts;
        bool isFinished = true;
        const Report course = targets.forEachBatch(progress, [&](const Targets::Batch& ids) {
            isFinished = counts.repeat(progress, [&] {
                return actor.forWriting().query("select * from signalbox.erase_field($1, $2, $3, $4)", ids, field, note,
                                                actor.name());
            }) && isFinished;
        });
        Report report = counts.report(isFinished && !course.unfinished);
        if (course.unfinished)
            report.remarks.push_back(course.summary);
        return report;
    };
    return {action, [](const EventRow& row) { return Target{row.id.text(), "named " + row.name}; }};
}

EventFilter havingField(EventFilter filter, const std::string& field) {
    if (field.ends_with('*') || where::parse(field + " exists").size() != 1)
        throw InvalidInput("name one field, such as card.number, not " + inQuotes(field));
    filter.where = where::both(filter.where.value_or(""), field + " exists and " + field + " != \"[erased]\"");
    return filter;
}

} // namespace signalbox
