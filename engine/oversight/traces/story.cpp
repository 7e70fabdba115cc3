#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/traces.h"

#include <algorithm>

namespace signalbox {
namespace {

constexpr std::size_t mostFindings = 6;
constexpr std::size_t mostOfEachSort = 1000;

template <ListFilter Filter, typename Id>
std::vector<typename Filter::Row> rowsOf(Reader& reader, const std::vector<Id>& ids) {
    if (ids.empty())
        return {};
    Window window{.limit = static_cast<int>(ids.size()), .backward = true, .ids = std::vector<std::string>()};
    std::ranges::transform(ids, std::back_inserter(*window.ids), &Id::text);
    return ListQuery<Filter>().read(reader, window).rows;
}

/// Collects the timeline of a story, and what went wrong in it or is still open.
class StoryTeller {
public:
    explicit StoryTeller(Reader& reader) : m_reader(reader) {}

    void tell(const EventRow& event) {
        m_names[event.id.text()] = event.name;
        const bool isNotable = event.outcome == EventOutcome::Queued || event.outcome == EventOutcome::DispatchFailed ||
                               event.outcome == EventOutcome::NoMatch;
        steps.push_back({event.name,
                         isNotable ? Status(event.outcome) : Status(),
                         event.emittedAt,
                         {words::shortened(event.payload.text, 160)},
                         linkTo(std::optional(event.id))});
        if (event.outcome == EventOutcome::DispatchFailed)
            findings.push_back({Tone::Bad, event.name + " could not be dispatched."});
        else if (event.outcome == EventOutcome::Queued)
            findings.push_back({Tone::Info, event.name + " waits to be dispatched."});
        else if (event.outcome == EventOutcome::NoMatch && m_explained++ < mostFindings)
            tellRefusals(event);
    }

    void tell(const ExecutionRow& execution) {
        m_names[execution.id.text()] = execution.task;
        const Link link = linkTo(std::optional(execution.id));
        const std::string where = execution.step.empty() ? "" : " at its step " + execution.step;
        const std::string error = words::shortened(execution.error, 300);
        steps.push_back({"Started " + execution.task,
                         execution.finishedAt ? Status() : execution.state,
                         execution.createdAt,
                         {},
                         link});
        if (execution.finishedAt)
            steps.push_back({"Ended " + execution.task, execution.state, execution.finishedAt, {error}, link});
        if (execution.state == ExecutionState::Failed)
            findings.push_back({Tone::Bad, execution.task + " failed" + where + ": " + error});
        else if (execution.state == ExecutionState::Cancelled)
            findings.push_back({Tone::Warning, execution.task + " did not finish: " + error});
        else if (execution.waitsFor)
            findings.push_back({Tone::Info, execution.task + " is " + nameOf(execution.state) + where + '.'});
    }

    void tell(const std::vector<EffectFacts>& effects) {
        std::ranges::move(stepsOfEffects(m_reader, effects, Decisions::Apart), std::back_inserter(steps));
        for (const EffectFacts& effect : effects) {
            Trace::Finding finding = findingOfEffect(effect);
            if (effect.status == EffectStatus::Discarded || effect.settledBy == "throttle")
                finding.tone = Tone::Warning;
            const std::string& cause =
                m_names[effect.executionId ? effect.executionId->text() : effect.eventId.value().text()];
            if (finding.tone != Tone::Good && finding.tone != Tone::Neutral)
                findings.push_back({finding.tone, cause + " → " + effect.channel + ". " + finding.text});
        }
    }

    void tell(const MomentRow& moment) {
        const std::string task = moment.executionId ? m_names[moment.executionId->text()] : "";
        Trace::Step step{.at = moment.at, .link = linkTo(moment.executionId)};
        switch (moment.kind) {
        case MomentKind::DifferingRepeat:
            findings.push_back(
                {Tone::Warning, "A repeat of " + moment.name + " had another payload, and was dropped."});
            step.status = Comparison::Differs;
            [[fallthrough]];
        case MomentKind::Repeat:
            step.title = "Dropped a repeat of " + moment.name;
            step.link = DedupeHitFilter{.event = moment.eventId};
            break;
        case MomentKind::Replay:
            step.title = moment.detail + " replayed " + moment.name;
            step.link = linkTo(moment.eventId);
            break;
        case MomentKind::Resumption:
            step.title = moment.detail + " resumed " + task + " at " + moment.name;
            break;
        case MomentKind::Timeout:
            step.title = task + " waited in vain at " + moment.name;
            step.status = Comparison::TimedOut;
            findings.push_back({Tone::Warning, step.title + '.'});
            break;
        case MomentKind::Retry:
            step.title = moment.name + " retried " + task;
            step.lines = {words::shortened(moment.detail, 400)};
        }
        steps.push_back(std::move(step));
    }

    std::vector<Trace::Finding> findings;
    std::vector<Trace::Step> steps;

private:
    void tellRefusals(const EventRow& event) {
        for (const SubscriptionRow& listener : readRows(m_reader, EventSubscriptionsQuery{event.id})) {
            if (listener.differences.empty())
                continue;
            steps.back().lines.push_back("Not for " + listener.name + ": " +
                                         joined(describeDifferences(listener.differences), "; ") + '.');
        }
        if (steps.back().lines.size() > 1)
            findings.push_back({Tone::Warning, event.name + " matched nothing. " + steps.back().lines[1]});
    }

    Reader& m_reader;
    /// Of the events and executions, by their ids.
    std::map<std::string, std::string> m_names;
    std::size_t m_explained = 0;
};

void requireKind(Reader& reader, const std::string& kind) {
    std::vector<std::string> kinds;
    std::ranges::transform(readRows(reader, SubjectKindsQuery{}), std::back_inserter(kinds), &SubjectKindRow::kind);
    if (std::ranges::count(kinds, kind) == 0)
        throw NotFound("no event has " + inQuotes(kind) + " in its about" +
                       (kinds.empty() ? ": say in the definitions what each event is about" : suggestion(kind, kinds)));
}

/// Keeps the newest. Returns whether it dropped any.
template <typename Id>
bool cutShort(std::vector<Id>& ids) {
    const std::size_t surplus = ids.size() - std::min(ids.size(), mostOfEachSort);
    ids.erase(ids.begin(), ids.begin() + static_cast<std::ptrdiff_t>(surplus));
    return surplus > 0;
}

Trace verdictOn(const Subject& subject, std::vector<Trace::Finding> findings, const std::string& extent) {
    std::ranges::stable_sort(findings, std::greater(), &Trace::Finding::tone);
    findings.erase(std::unique(findings.begin(), findings.end()), findings.end());
    const Tone worst = findings.empty() ? Tone::Good : findings.front().tone;
    if (findings.size() > mostFindings) {
        const std::int64_t rest = std::ssize(findings) - static_cast<std::int64_t>(mostFindings);
        findings.resize(mostFindings);
        findings.push_back({Tone::Neutral, "The timeline has " + words::count(rest) + " more."});
    }
    if (worst < Tone::Warning)
        findings.insert(findings.begin(), {Tone::Good, "Nothing has gone wrong in " + extent + '.'});
    const char* word = worst == Tone::Good      ? "all_well"
                       : worst == Tone::Info    ? "under_way"
                       : worst == Tone::Warning ? "needs_a_look"
                                                : "went_wrong";
    return {subject.text(), {word, worst}, findings};
}

} // namespace

Trace::Section subjectsSection(Reader& reader, const SubjectsQuery& query) {
    Trace::Section section{.heading = "About"};
    for (const Subject& subject : readRows(reader, query))
        section.facts.push_back({.label = words::label(subject.kind), .value = subject.value, .link = subject});
    return section;
}

Trace storyOf(Reader& reader, const Subject& subject) {
    requireKind(reader, subject.kind);
    StoryIds ids = readRow(reader, StoryQuery{subject.kind, subject.value}).value();
    if (ids.events.empty())
        return {subject.text(), {"unknown", Tone::Neutral}, {{Tone::Neutral, "No stored event is about it."}}};
    for (const bool wasCut : {cutShort(ids.events), cutShort(ids.executions), cutShort(ids.effects)})
        ids.isCut = ids.isCut || wasCut;

    StoryTeller teller(reader);
    for (const EventRow& event : rowsOf<EventFilter>(reader, ids.events))
        teller.tell(event);
    for (const ExecutionRow& execution : rowsOf<ExecutionFilter>(reader, ids.executions))
        teller.tell(execution);
    for (const MomentRow& moment : readRows(reader, MomentsQuery{ids.events, ids.executions}))
        teller.tell(moment);
    teller.tell(readRows(reader, EffectFactsQuery{.ids = ids.effects}));
    std::ranges::stable_sort(
        teller.steps, {}, [](const Trace::Step& step) { return std::pair(step.at, step.title.starts_with("Ended ")); });

    const std::string extent = (ids.isCut ? "its newest " : "its ") + words::count(std::ssize(ids.events), "event") +
                               ", " + words::count(std::ssize(ids.executions), "execution") + " and " +
                               words::count(std::ssize(ids.effects), "delivery", "deliveries");
    Trace trace = verdictOn(subject, teller.findings, extent);
    if (ids.isCut)
        trace.findings.push_back({Tone::Warning, "It has more than fits here. This is only about " + extent + '.'});
    trace.add({.heading = "Timeline", .steps = teller.steps});
    Trace::Section others = subjectsSection(reader, {ids.events});
    others.heading = "Also about";
    std::erase_if(others.facts, [&](const Trace::Fact& fact) { return fact.link == Link(subject); });
    trace.add(others);
    return trace;
}

} // namespace signalbox
