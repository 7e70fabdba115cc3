#include "signalbox/oversight/review/workflow_trials.h"

#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/review/trial_run.h"
#include "signalbox/workflows/workflow.h"

#include <future>

namespace signalbox {
namespace {

std::string idOfStep(const std::string& recorded) {
    return recorded.substr(0, recorded.find('.'));
}

/// A workflow as it is stored.
class TriedVersion {
public:
    explicit TriedVersion(const Json& workflow) : m_task(workflowTask(workflow)), m_text(workflow.dump()) {
        int place = 0;
        for (const Json& step : workflow["outline"].items())
            m_places[step["id"].text()] = place += step.find("in_loop") || step.find("in_parallel") ? 0 : 1;
    }

    TrialOutcome run(const StoredRun& stored, const TrialOutcome* present = nullptr) const {
        return tryRun(m_task, m_text, stored, present);
    }

    /// Whether it is known not to take a step that is missing from its outcome.
    bool leavesOut(const std::string& step, const TrialOutcome& outcome) const {
        const auto place = m_places.find(idOfStep(step));
        return place == m_places.end() || std::ranges::all_of(outcome.stoppedAt, [&](const std::string& stop) {
                   return place->second < m_places.at(idOfStep(stop));
               });
    }

private:
    Task m_task;
    std::string m_text;
    /// A step inside another has that one's.
    std::map<std::string, int> m_places;
};

std::string inWords(Json deed) {
    const std::string head = deed["does"].text() + (deed["to"].isNull() ? "" : ' ' + deed["to"].text());
    std::vector<std::string> parts{deed["message"].text(), deed["for"].text(),
                                   deed["data"].isNull() ? "" : deed["data"].dump()};
    std::erase(parts, "");
    return head + ": " + joined(parts, " ");
}

class WorkflowTrial {
public:
    WorkflowTrial(const Json& present, const Json& proposed, Backtest::Target& target)
        : m_present(present), m_proposed(proposed), m_target(target) {}

    void judge(const Row& row) {
        ++m_target.executions;
        if (row["is_erased"].boolean())
            return count(m_target.unjudged, row, [] { return "some of its data has been erased"; });
        const StoredRun stored(row);
        const TrialOutcome before = m_present.run(stored);
        const TrialOutcome after = m_proposed.run(stored, &before);

        // An execution counts once for a step, however many rounds it has.
        std::set<const Backtest::Group*> counted;
        const auto note = [&](const std::string& step, Backtest::Group Backtest::Step::*how, const auto& describe) {
            if (Backtest::Group& group = m_target.steps[idOfStep(step)].*how; counted.insert(&group).second)
                count(group, row, describe);
        };
        for (const auto& deed : before.deeds) {
            const auto other = after.deeds.find(deed.first);
            if (other == after.deeds.end() && m_proposed.leavesOut(deed.first, after) &&
                !(after.failure && after.failure->step == deed.first))
                note(deed.first, &Backtest::Step::removed, [&] { return inWords(deed.second); });
            else if (other != after.deeds.end() && other->second != deed.second)
                note(deed.first, &Backtest::Step::changed,
                     [&] { return inWords(other->second) + ". Today: " + inWords(deed.second); });
        }
        for (const auto& deed : after.deeds) {
            if (!before.deeds.contains(deed.first) && m_present.leavesOut(deed.first, before))
                note(deed.first, &Backtest::Step::added, [&] { return inWords(deed.second); });
        }
        if (after.failure && !(before.failure && before.failure->step == after.failure->step))
            note(after.failure->step, &Backtest::Step::failing, [&] { return after.failure->error; });

        const std::vector<std::string>& stops = after.stoppedAt.empty() ? before.stoppedAt : after.stoppedAt;
        if (!stops.empty())
            count(m_target.unjudged, row, [&] { return "what its step " + stops.front() + " would get is not known"; });
        else if (counted.empty())
            ++m_target.executionsUnchanged;
    }

private:
    template <typename Describe>
    static void count(Backtest::Group& group, const Row& row, const Describe& describe) {
        if (++group.count <= Backtest::Group::mostSamples)
            group.executions.push_back(
                {row["id"].id<ExecutionId>(), row["created_at"].timestamp(), storableText(describe(), 500)});
    }

    TriedVersion m_present;
    TriedVersion m_proposed;
    Backtest::Target& m_target;
};

} // namespace

bool tryWorkflows(const Database& database, const CheckedDefinitions& proposed, Backtest& result, Progress& progress) {
    std::map<std::int64_t, WorkflowTrial> trials;
    std::vector<std::int64_t> tasks;
    for (const Row row : database.query("select * from signalbox.changed_workflows($1)",
                                        proposed.compilation().compiled["workflows"])) {
        const std::string name = row["proposed_name"].text();
        trials.try_emplace(tasks.emplace_back(row["task_id"].integer()), row["workflow"].json(),
                           proposed.compilation().compiled["workflows"][name]["workflow"], result.workflows[name]);
    }
    if (trials.empty())
        return true;

    // The server reads the next batch while this thread runs the last.
    const auto fetchBefore = [&](const std::string& id) {
        return std::async(std::launch::async, [&, id] {
            return database.query("select * from signalbox.stored_runs($1, $2, $3)", tasks, result.since, id);
        });
    };
    std::int64_t tried = 0;
    for (auto next = fetchBefore("ffffffff-ffff-ffff-ffff-ffffffffffff"); !progress.stopRequested();) {
        const Result runs = next.get();
        if (runs.empty())
            return true;
        const Row oldest = runs[runs.size() - 1];
        next = fetchBefore(oldest["id"].text());
        for (const Row run : runs) {
            if (!run["task_id"].isNull()) {
                trials.at(run["task_id"].integer()).judge(run);
                ++tried;
            }
        }
        progress.report((result.until - oldest["created_at"].timestamp()).count() / 1000,
                        (result.until - result.since).count() / 1000, words::count(tried, "execution") + " tried");
    }
    return false;
}

} // namespace signalbox
