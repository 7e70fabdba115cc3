#include "signalbox/oversight/review/backtest.h"

#include "signalbox/database/sql_files.h"
#include "signalbox/events/payload_schema.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/review/listeners.h"
#include "signalbox/oversight/review/workflow_trials.h"

#include <algorithm>
#include <future>
#include <limits>

namespace signalbox {
namespace {

using Way = Listeners::Way;

/// What becomes of the events that one set of listeners takes, at one target.
struct Fate {
    Backtest::Target* target = nullptr;
    const Way* present = nullptr;
    const Way* proposed = nullptr;
};

template <typename Describe>
void countIn(Backtest::Group& group, const Row& event, const Describe& describe) {
    if (++group.count <= Backtest::Group::mostSamples)
        group.samples.push_back({event["event_id"].id<EventId>(), event["type"].text(),
                                 event["happened_at"].timestamp(), storableText(describe(), 300)});
}

class BacktestRun {
public:
    BacktestRun(const Database& database, const CheckedDefinitions& proposed)
        : m_database(database), m_listeners(database, proposed) {
        const Json today = currentDefinitions(database).document["events"];
        for (const auto& [name, event] : proposed.compilation().compiled["events"].members()) {
            if (event.find("schema") && event["schema"] != today[name]["schema"])
                m_newSchemas.emplace(name, PayloadSchema(event["schema"]));
        }
        for (const std::vector<Way>& ways : m_listeners.waysByNumber()) {
            for (const Way& way : ways)
                targetOf(way).isShaped |= way.isProposed && way.precedence.first;
        }
    }

    Backtest run(Timestamp since, Progress& progress) {
        const Result ends =
            m_database.query("select signalbox.now(), greatest($1, min(emitted_at)) from signalbox.event_log", since);
        m_result.since = since;
        m_result.until = ends[0][0].timestamp();
        const auto whole = m_result.until - ends[0][1].timestamp();
        std::vector<std::string> checkedNames;
        for (const auto& named : m_newSchemas)
            checkedNames.push_back(named.first);
        const std::vector<int> telling = m_listeners.telling();

        // The server matches the next batch while this thread fills the templates of the last.
        const auto fetchBefore = [&](Timestamp at, std::int64_t seq) {
            return std::async(std::launch::async, [&, at, seq] {
                return m_database.query("select * from signalbox.try_listeners($1, $2, $3, $4, $5, $6, $7)",
                                        m_listeners.patterns(), m_listeners.predicates(), telling, checkedNames, since,
                                        at, seq);
            });
        };

        Timestamp at = m_result.until;
        for (auto next = fetchBefore(at, std::numeric_limits<std::int64_t>::max()); !progress.stopRequested();) {
            const Result events = next.get();
            if (events.empty())
                return std::move(m_result);
            const Row oldest = events[events.size() - 1];
            at = oldest["happened_at"].timestamp();
            next = fetchBefore(at, oldest["seq"].integer());
            for (const Row event : events)
                judge(event);
            m_result.events += events.size();
            progress.report((m_result.until - at).count() / 1000, whole.count() / 1000,
                            words::count(m_result.events, "event") + " tried");
        }
        m_result.stopped = true;
        m_result.since = at;
        return std::move(m_result);
    }

private:
    Backtest::Target& targetOf(const Way& way) {
        return (way.toChannel ? m_result.channels : m_result.workflows)[way.target];
    }

    const std::vector<Fate>& fatesOf(std::string_view numbers) {
        if (const auto known = m_fates.find(numbers); known != m_fates.end())
            return known->second;
        // Each event may be taken by another set of listeners.
        if (m_fates.size() >= 10'000)
            m_fates.clear();
        std::vector<Fate>& fates = m_fates[std::string(numbers)];
        for (const std::string& number : numbers.empty() ? std::vector<std::string>() : splitAt(numbers, ',')) {
            for (const Way& way : m_listeners.waysByNumber().at(std::stoul(number) - 1)) {
                const auto found = std::ranges::find(fates, &targetOf(way), &Fate::target);
                Fate& fate = found == fates.end() ? fates.emplace_back(Fate{&targetOf(way)}) : *found;
                const Way*& sender = way.isProposed ? fate.proposed : fate.present;
                sender = sender && sender->precedence <= way.precedence ? sender : &way;
            }
        }
        return fates;
    }

    static Message messageOf(const Row& event, const Way& way) {
        Message message(event);
        message.setTemplate(way.message);
        return message;
    }

    /// An event that no changed route takes comes without its payload.
    std::string textOf(const Row& event, const Way& way) const {
        try {
            if (!event["payload"].isNull())
                return way.toChannel ? messageOf(event, way).text() : event["payload"].text();
            const Result whole =
                m_database.query(sqlFile("queries/trial_contents.sql"), event["event_id"].view(), std::nullopt);
            return whole.empty() ? "" : textOf(whole[0], way);
        } catch (const InvalidInput& error) {
            return error.what();
        }
    }

    void judge(const Row& event) {
        for (const Fate& fate : fatesOf(event["taken"].view())) {
            Backtest::Target& target = *fate.target;
            countIn(!fate.present    ? target.added
                    : !fate.proposed ? target.removed
                                     : target.unchanged,
                    event, [&] { return textOf(event, fate.proposed ? *fate.proposed : *fate.present); });
            try {
                if (fate.proposed && (fate.proposed->isNew || !fate.present))
                    m_listeners.fill(*fate.proposed, messageOf(event, *fate.proposed));
            } catch (const InvalidInput& error) {
                countIn(target.unfilled, event, [&] { return error.what(); });
            }
        }
        const auto schema = m_newSchemas.find(event["type"].view());
        try {
            if (schema != m_newSchemas.end())
                schema->second.check(event["payload"].json(), schema->first);
        } catch (const InvalidInput& error) {
            countIn(m_result.refused[schema->first], event, [&] { return error.what(); });
        }
    }

    const Database& m_database;
    const Listeners m_listeners;
    std::map<std::string, PayloadSchema, std::less<>> m_newSchemas;
    /// By the numbers of the listeners.
    std::map<std::string, std::vector<Fate>, std::less<>> m_fates;
    Backtest m_result;
};

Json stepsAsJson(const Backtest::Target& workflow) {
    Json all = Json::object();
    for (const auto& [id, step] : workflow.steps) {
        Json& counts = all.member(id);
        for (const auto& [key, group] : {std::pair("added", &step.added), std::pair("removed", &step.removed),
                                         std::pair("changed", &step.changed), std::pair("failing", &step.failing)}) {
            counts.set(key, group->count);
            counts.member("samples").set(key, toJson(group->executions));
        }
    }
    return all;
}

Json targetsAsJson(const std::map<std::string, Backtest::Target>& targets, bool areWorkflows) {
    Json all = Json::object();
    for (const auto& [name, target] : targets) {
        Json counts;
        Json samples;
        for (const auto& [key, group] :
             {std::pair("added", &target.added), std::pair("removed", &target.removed),
              std::pair("unchanged", &target.unchanged), std::pair("unfilled", &target.unfilled)}) {
            counts.set(key, group->count);
            samples.set(key, toJson(group->samples));
        }
        if (areWorkflows) {
            counts.set("executions", target.executions);
            counts.set("executions_unchanged", target.executionsUnchanged);
            counts.set("unjudged", target.unjudged.count);
            counts.set("steps", stepsAsJson(target));
            samples.set("unjudged", toJson(target.unjudged.executions));
        }
        all.set(name, counts).set("samples", samples);
    }
    return all;
}

} // namespace

Json Backtest::asJson() const {
    Json refusals = Json::object();
    for (const auto& [name, group] : refused)
        refusals.set(name, {{"count", group.count}, {"samples", toJson(group.samples)}});
    return {{"since", toJson(since)},
            {"until", toJson(until)},
            {"events", events},
            {"stopped", stopped},
            {"channels", targetsAsJson(channels, false)},
            {"workflows", targetsAsJson(workflows, true)},
            {"refused", refusals}};
}

Backtest backtest(const Database& database, const CheckedDefinitions& proposed, Timestamp since, Progress& progress) {
    Backtest result = BacktestRun(database, proposed).run(since, progress);
    result.stopped = result.stopped || !tryWorkflows(database, proposed, result, progress);
    return result;
}

} // namespace signalbox
