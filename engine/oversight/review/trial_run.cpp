#include "signalbox/oversight/review/trial_run.h"

#include "signalbox/workflows/workflow.h"

namespace signalbox {
namespace {

class TrialRun : public Run {
public:
    /// `finished` are the steps of the pass before.
    TrialRun(std::string_view workflow, const StoredRun& stored, const TrialOutcome* present, TrialOutcome& outcome,
             Json finished = {})
        : m_workflow(workflow), m_stored(stored), m_present(present), m_outcome(outcome),
          m_finished(std::move(finished)) {}

    /// Returns why it has failed, if it has.
    std::optional<Failure> attempt(const std::function<void(Context&)>& code) {
        try {
            Context context(*this);
            code(context);
        } catch (const Waiting&) {
            std::ranges::transform(m_awaited, std::back_inserter(m_outcome.stoppedAt), &AwaitedStep::step);
        } catch (const Error& error) {
            return Failure{m_step.value_or(""), error.what()};
        }
        return std::nullopt;
    }

    /// As `steps` has them, for on_failure to recall.
    Json taken;

    const ExecutionId& id() const override { return m_stored.id; }
    const Json& input() override { return m_stored.input; }
    const Json& metadata() override { return m_stored.metadata; }
    std::optional<Event> event() override { return m_stored.event; }
    std::optional<std::string> effectKey(const std::string& /*channel*/) const override {
        return storedResult().text();
    }

    std::string newId() const override {
        const Json& result = storedResult();
        const std::string& id = (result.isObject() ? result["id"] : result).text();
        return id.size() == m_stored.id.text().size() ? id : m_stored.id.text();
    }

    Json resultsOfRounds(const std::string& loop) override {
        Json results = Json::array();
        for (const auto& [round, result] : m_results[loop])
            results.push(result);
        return results;
    }

private:
    const Json& storedStep() const {
        static const Json none;
        const auto found = m_stored.stepsByName.find(step());
        return found == m_stored.stepsByName.end() ? none : *found->second;
    }
    const Json& storedResult() const { return storedStep()["result"]; }

    const Json& steps() override { return m_finished; }

    const Json& noteDeed(const StepAction& action) {
        const bool sends = action.kind == ActionKind::Deliver || action.kind == ActionKind::Call;
        const bool lasts = action.kind == ActionKind::Sleep || action.kind == ActionKind::Wait;
        Json deed{{"does", nameOf(action.kind)},
                  {"to", toJson(action.name)},
                  {"message", toJson(action.message)},
                  {"dedupe_key", toJson(action.dedupeKey)},
                  {"for", lasts ? toJson(action.span) : Json()}};
        if (action.value)
            deed.set("data", sends && action.value->isNull() ? input() : *action.value);
        if (action.kind == ActionKind::Wait)
            deed.set("only_later", toJson(action.flag));
        return m_outcome.deeds[step()] = std::move(deed);
    }

    void noteTaken(const std::string& name, std::string_view kind, Json result) {
        Json entry{{"kind", kind}};
        entry.set("result", std::move(result));
        taken.append(name, std::move(entry));
    }

    void take(StepAction action) override {
        const std::string& name = action.step.value();
        if (action.kind == ActionKind::Result) {
            m_results[name][action.round.value()] = *action.value;
        } else if (action.kind == ActionKind::Round) {
            noteTaken(name, "loop", *action.value);
        } else if (action.kind == ActionKind::Start) {
            noteDeed(action);
            noteTaken(name, "invoke", {{"id", newId()}});
        } else if (action.kind != ActionKind::Answer) {
            noteDeed(action);
            noteTaken(name, nameOf(action.kind), action.key.value_or(newId()));
        }
    }

    Json takeNow(StepAction action) override {
        take(std::move(action));
        return newId();
    }

    const Json* begin(StepAction action) override {
        const Json* answer = answerTo(action, noteDeed(action));
        if (answer)
            noteTaken(step(), nameOf(action.kind), *answer);
        return answer;
    }

    const Json* answerTo(const StepAction& action, const Json& deed) {
        const Json& stored = storedStep();
        const bool isKnown =
            stored["kind"].text() == nameOf(action.kind) && (!stored.find("is_open") || !stored["result"].isNull());
        if (action.kind == ActionKind::Wait) {
            const bool isAsPresent =
                !m_present || (m_present->deeds.contains(step()) && m_present->deeds.at(step()) == deed);
            return isKnown && isAsPresent ? &stored["result"] : nullptr;
        }
        if (isKnown) {
            // A child of an earlier release has no status.
            m_answer = stored["result"];
            if (action.kind == ActionKind::Invoke && !m_answer.find("status"))
                m_answer.set("status", "completed");
            return &m_answer;
        }
        // A new step whose answer nothing looks at is taken to go well.
        if (!m_stored.isOver ||
            (action.kind != ActionKind::Sleep && mentions(m_workflow, "steps." + splitAt(step(), '.').front())))
            return nullptr;
        m_answer = {{"id", newId()}, {"status", action.kind == ActionKind::Call ? "delivered" : "completed"}};
        return &m_answer;
    }

    std::string_view m_workflow;
    const StoredRun& m_stored;
    const TrialOutcome* m_present;
    TrialOutcome& m_outcome;
    Json m_finished;
    Json m_answer;
    std::map<std::string, std::map<std::int64_t, Json>> m_results;
};

} // namespace

StoredRun::StoredRun(const Row& row)
    : id(row["id"].text()), input(row["input"].json()), metadata(row["metadata"].json()),
      isOver(row["is_over"].boolean()), steps(row["steps"].json()) {
    if (!row["event_id"].isNull())
        event = {row["event_id"].id<EventId>(), row["event_name"].text(), input, metadata,
                 row["emitted_at"].timestamp()};
    for (const Json::Member& step : steps.members())
        stepsByName.emplace(step.key, &step.value);
}

TrialOutcome tryRun(const Task& workflow, std::string_view text, const StoredRun& stored, const TrialOutcome* present) {
    TrialOutcome outcome;
    TrialRun first(text, stored, present, outcome);
    outcome.failure = first.attempt([&](Context& context) { workflow.run(context); });
    if (outcome.failure && workflow.onFailure)
        TrialRun(text, stored, present, outcome, std::move(first.taken))
            .attempt([&, failure = *outcome.failure](Context& context) { workflow.onFailure(context, failure); });
    return outcome;
}

} // namespace signalbox
