#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/traces.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

namespace signalbox {
namespace {

constexpr std::size_t mostEffectFindings = 4;

/// Collects an event's findings and timeline, part by part.
class EventAccount {
public:
    explicit EventAccount(const EventFacts& event) : steps{{"Emitted", {}, event.emittedAt}}, m_event(event) {}

    void tellSpooling() {
        // Any emitter can write metadata, so the time is shown as text.
        if (const Json metadata = m_event.metadata.parsed(); metadata["spooled_at"].isString())
            steps.front().lines.push_back("It had waited in a worker's spool since " +
                                          words::shortened(metadata["spooled_at"].text(), 40) + '.');
    }

    void tellErasure() {
        if (!m_event.erased.empty())
            findings.insert(
                findings.begin(),
                {Tone::Info, m_event.erased == "wholly"
                                 ? "Its data has been erased. A repeat is still dropped, and a replay sends nothing."
                                 : "Some of its data has been erased. The audit says by whom and why."});
    }

    void tellRepeats() {
        if (m_event.repeats == 0)
            return;
        const bool differ = m_event.differing > 0;
        findings.push_back(
            {differ ? Tone::Warning : Tone::Neutral,
             "Deduplicated: " + words::count(m_event.repeats, "later emit") + " with its key " +
                 (m_event.repeats == 1 ? "was" : "were") + " dropped. " +
                 (differ ? words::count(m_event.differing) + " had another payload." : "The payload was the same.")});
        steps.push_back({words::count(m_event.repeats, "repeat") + " dropped",
                         differ ? Comparison::Differs : Comparison::Same,
                         m_event.lastRepeatAt,
                         {},
                         DedupeHitFilter{.event = m_event.id}});
    }

    void tellDispatch() {
        if (wasDispatched())
            return;
        const std::string error = words::shortened(m_event.dispatchError, 600);
        steps.push_back({"Dispatch", m_event.dispatchState, {}, {error}});
        if (m_event.dispatchState == DispatchState::Failed)
            findings.push_back({Tone::Bad, "It could not be dispatched: " + error});
        else if (m_event.dispatchState == DispatchState::Discarded)
            findings.push_back({Tone::Neutral, "An operator discarded it after its dispatch failed."});
        else if (m_event.dispatchPaused)
            findings.push_back({Tone::Warning, "It is not dispatched, because the internal queue is paused."});
        else
            findings.push_back({Tone::Info, "It waits for a worker to dispatch it."});
    }

    void tellSubscriptions(const std::vector<SubscriptionRow>& subscriptions, bool ledToSomething) {
        std::vector<std::string> refusals;
        bool routeMatched = false;
        for (const SubscriptionRow& subscription : subscriptions) {
            const std::string title = words::label(nameOf(subscription.kind)) + ' ' + subscription.name;
            const bool matches = subscription.differences.empty();
            Trace::Step step{title,
                             matches ? Comparison::Matched : Comparison::NoMatch,
                             {},
                             describeDifferences(subscription.differences),
                             Link::toRow(DefinitionFilter{.name = subscription.name})};
            if (!matches) {
                refusals.push_back(title + ": " + joined(step.lines, "; ") + '.');
            } else {
                routeMatched = routeMatched || subscription.kind == DefinitionKind::Route;
                step.lines.push_back(words::filter(subscription.filter.parsed()));
                if (wasDispatched() && !subscription.acted)
                    findings.push_back({Tone::Warning, title + " matches it now, but did not when it was dispatched. "
                                                               "A replay would catch up."});
            }
            steps.push_back(std::move(step));
        }
        if (!wasDispatched())
            return;
        refusals.resize(std::min<std::size_t>(refusals.size(), 3));
        if (!refusals.empty() && !routeMatched)
            findings.push_back({Tone::Warning, "No route matched. " + joined(refusals, " ")});
        else if (!refusals.empty())
            findings.push_back({Tone::Neutral, "Not every route matched. " + joined(refusals, " ")});
        else if (subscriptions.empty() && !ledToSomething)
            findings.push_back({Tone::Warning, "No route matched: no route or task listens to this event name."});
    }

    void tellExecutions(const std::vector<LinkedExecution>& executions) {
        for (const LinkedExecution& execution : executions) {
            const std::string title = (execution.step.empty()  ? "Started "
                                       : execution.cancelledIt ? "Cancelled "
                                                               : "Resumed ") +
                                      execution.task;
            const std::string error = words::shortened(execution.error, 300);
            steps.push_back({title, execution.state, execution.at, {error}, linkTo(execution.id)});
            if (execution.state == ExecutionState::Failed)
                findings.push_back({Tone::Bad, title + ", which failed: " + error});
            else if (executions.size() <= 2)
                findings.push_back({toneOf(execution.state), title + ", which is " + nameOf(execution.state) + '.'});
        }
    }

    void tellTurns(const std::vector<TurnRow>& turns) {
        struct Words {
            const char* title;
            const char* finding;
        };
        static constexpr std::array<Words, 6> byKind{
            {{"Debounce of {} ends",
              "It starts {} when its debounce ends, unless another event with its key comes first."},
             {"Debounced in {}",
              "Debounced: it did not start {}, as a later event with its key came within the period."},
             {"Open alert of {}", "It is an open alert of the route {}, until its resolution comes."},
             {"Resolved, in {}", "Its alert of the route {} has been resolved."},
             {"Resolves an alert of {}", "It resolved an alert of the route {}."},
             {"Resolves nothing in {}", "It is a resolution for the route {}, which had no open alert with its key."}}};
        for (const TurnRow& turn : turns) {
            const Words& said = byKind.at(static_cast<std::size_t>(turn.kind));
            steps.push_back({fmt::format(fmt::runtime(said.title), turn.name), {}, turn.at, {}, linkTo(turn.other)});
            const Trace::Finding finding{Tone::Info, fmt::format(fmt::runtime(said.finding), turn.name)};
            if (std::ranges::count(findings, finding) == 0)
                findings.push_back(finding);
        }
    }

    void tellReceipts(const std::vector<ReceiptRow>& receipts) {
        for (const ReceiptRow& receipt : receipts) {
            const std::string title = "Receipt for a delivery to " + receipt.channel;
            steps.push_back({title, receipt.status, {}, {}, linkToEffect(receipt.effectKey, receipt.status)});
            if (&receipt == &receipts.front())
                findings.push_back({Tone::Good, title + (receipt.settledIt ? ", which it settled." : ".")});
        }
    }

    void tellReplays(const std::vector<ReplayRow>& newestFirst) {
        for (auto replay = newestFirst.rbegin(); replay != newestFirst.rend(); ++replay) {
            Trace::Step step{"Replayed by " + replay->replayedBy, {}, replay->replayedAt};
            step.link = EffectFilter{.replay = replay->replayId};
            for (const ReplayedTarget& item : replay->report)
                step.lines.push_back(item.target + ": " + lowerCase(words::label(nameOf(item.outcome))));
            steps.push_back(std::move(step));
        }
    }

    std::vector<Trace::Finding> findings;
    std::vector<Trace::Step> steps;

private:
    bool wasDispatched() const { return m_event.dispatchState == DispatchState::Dispatched; }

    const EventFacts& m_event;
};

} // namespace

std::vector<std::string> describeDifferences(const std::vector<Difference>& differences) {
    std::vector<std::string> lines;
    for (const auto& [field, wanted, actual] : differences)
        lines.push_back(field + " is " + (actual ? words::shortened(actual->dump(), 120) : "absent") + ", wanted " +
                        words::shortened(words::wanted(wanted), 200));
    return lines;
}

Trace traceOf(const TraceSource& source, const EventRow& row) {
    using Fact = Trace::Fact;
    Reader& reader = source.reader;
    const auto event = readRow(reader, EventFactsQuery{row.id});
    if (!event)
        return {row.name, {}, {{Tone::Neutral, "Maintenance has removed this event."}}};
    const auto effects = readRows(reader, EffectFactsQuery{.event = row.id});
    const auto executions = readRows(reader, EventExecutionsQuery{row.id});

    const auto receipts = readRows(reader, EventReceiptsQuery{row.id});
    const auto turns = readRows(reader, EventTurnsQuery{row.id});
    EventAccount account(*event);
    // Of many channels, those that went wrong are told.
    std::vector<EffectFacts> told = effects;
    if (told.size() > mostEffectFindings) {
        std::ranges::stable_sort(told, std::greater(),
                                 [](const EffectFacts& effect) { return findingOfEffect(effect).tone; });
        told.resize(mostEffectFindings);
    }
    for (const EffectFacts& effect : told) {
        account.findings.push_back(findingOfEffect(effect));
        if (const auto testimony = source.witness ? source.witness(reader, effect) : std::nullopt)
            account.findings.back().text += ' ' + testimony->text;
    }
    if (const auto rest = std::ssize(effects) - std::ssize(told); rest > 0)
        account.findings.push_back(
            {Tone::Neutral, "The trace has " + words::count(rest, "more delivery", "more deliveries") + '.'});
    account.tellSpooling();
    account.tellRepeats();
    account.tellDispatch();
    account.tellErasure();
    if (event->erased != "wholly")
        account.tellSubscriptions(readRows(reader, EventSubscriptionsQuery{row.id}),
                                  !effects.empty() || !executions.empty() || !receipts.empty() || !turns.empty());
    account.tellTurns(turns);
    account.tellReceipts(receipts);
    account.tellExecutions(executions);
    std::ranges::move(stepsOfEffects(reader, effects), std::back_inserter(account.steps));
    account.tellReplays(readRows(reader, EventReplaysQuery{row.id}));

    Trace trace{event->name, {}, account.findings};
    trace.add(subjectsSection(reader, {{row.id}}));
    trace.add({.heading = "Trace", .steps = account.steps});
    trace.addJson("Payload", event->payload.text);
    trace.addJson("Metadata", event->metadata.text);
    trace.add({.heading = "Identity",
               .facts = {Fact::code("Event id", event->id.text()),
                         Fact::code("Trace id", event->traceId),
                         Fact::code("Dedupe key", event->dedupeKey),
                         {"The key is", event->dedupeKey.empty() ? ""
                                        : event->keyRemembered   ? "remembered"
                                                                 : "forgotten"},
                         Fact::when("Emitted", event->emittedAt),
                         Fact::when("Dispatched", event->dispatchedAt)}});
    return trace;
}

} // namespace signalbox
