#include "signalbox/core/template.h"
#include "signalbox/workflows/check_template.h"
#include "signalbox/workflows/condition.h"
#include "signalbox/workflows/step_list.h"

namespace signalbox {
namespace {

/// Gives a name of the scope a value for as long as it lives, also when a round is left to wait.
class Binding {
public:
    Binding(Json& scope, std::string_view name, Json value) : m_scope(scope), m_name(name), m_outer(scope[name]) {
        scope.set(name, std::move(value));
    }
    ~Binding() { m_scope.set(m_name, std::move(m_outer)); }

private:
    Json& m_scope;
    std::string_view m_name;
    Json m_outer;
};

/// What the steps of a round have left under `steps`.
Json resultsIn(const Json& scope, const StepList& steps) {
    Json results = Json::object();
    for (const std::string& inner : steps.ids())
        results.append(inner, scope["steps"][inner]);
    return results;
}

/// After a loop, its steps are those of its last round.
Json leaveLoop(Json& scope, std::int64_t rounds, const Json& last) {
    for (const auto& [inner, result] : last.members())
        scope.member("steps").set(inner, result);
    return {{"rounds", rounds}};
}

Json runRounds(Context& context, const std::string& id, Json& scope, const StepList& steps, std::int64_t times,
               const std::function<void(Round&)>& run) {
    const Round last = context.repeat(id, times, [&](Round& round) {
        const Binding number(scope, "round", round.number);
        run(round);
        round.state = resultsIn(scope, steps);
    });
    return leaveLoop(scope, last.number, last.state);
}

Json compileRepeat(YamlNode& step, StepCompiler& compiler) {
    YamlNode& repeat = step.required("repeat");
    const bool isMap = repeat.value.isObject();
    if (isMap)
        repeat.members({"times", "until"});
    YamlNode& times = isMap ? repeat.required("times") : repeat;
    checkTemplate(times, compiler.scope());
    Json stored{
        {"repeat", lonePlaceholder(times.value.text()) ? times.value : Json(times.integer(1, Context::mostRounds))}};
    compiler.insideLoop({"round"}, [&] {
        stored.set("steps", compiler.compileSteps(step.required("steps")));
        if (YamlNode* until = isMap ? repeat.find("until") : nullptr)
            stored.set("until", compileCondition(*until, compiler.scope()));
    });
    return stored;
}

StepRunner loadRepeat(const Json& stored) {
    return [steps = StepList(stored["steps"]), times = stored["repeat"],
            until = stored["until"]](Context& context, const std::string& id, Json& scope) {
        return runRounds(context, id, scope, steps, renderValue(times, scope).asInt(), [&](Round& round) {
            steps.run(context, scope);
            round.isLast = !until.isNull() && conditionHolds(until, scope);
        });
    };
}

Json compileForEach(YamlNode& step, StepCompiler& compiler) {
    YamlNode& list = step.required("for_each");
    if (list.value.isArray())
        list.fail("\"for_each\" takes the path of a list, like event.payload.lines");
    Json stored{{"for_each", lonePlaceholder(list.text()).value_or(list.text())}};
    checkScopePath(list, stored["for_each"].text(), compiler.scope());
    if (const YamlNode* atOnce = step.find("at_once"))
        stored.set("at_once", atOnce->integer(1, Context::mostAtOnce));
    compiler.insideLoop({"round", "item"}, [&] { stored.set("steps", compiler.compileSteps(step.required("steps"))); });
    return stored;
}

StepRunner loadForEach(const Json& stored) {
    return [steps = StepList(stored["steps"]), path = stored["for_each"].text(),
            atOnce = fromJson<std::optional<int>>(stored["at_once"]),
            keepsResults = stored.find("keeps_results") != nullptr](Context& context, const std::string& id,
                                                                    Json& scope) {
        const Json* found = valueAtPath(scope, path);
        if (!found || !found->isArray())
            throw InvalidInput("for_each needs a list, and " + path +
                               (found ? " is " + std::string(found->typeName()) : " has no value"));
        const std::vector<Json> items = found->items();
        const auto runItem = [&](std::int64_t round) {
            const Binding item(scope, "item", items.at(round - 1));
            steps.run(context, scope);
        };
        if (!atOnce && !keepsResults)
            return runRounds(context, id, scope, steps, std::ssize(items),
                             [&](const Round& round) { runItem(round.number); });
        std::vector<Json> results = context.forEach(id, std::ssize(items), atOnce.value_or(1), [&](std::int64_t round) {
            const Binding number(scope, "round", round);
            runItem(round);
            return keepsResults || round == std::ssize(items) ? resultsIn(scope, steps) : Json();
        });
        Json result = leaveLoop(scope, std::ssize(results), results.empty() ? Json() : results.back());
        result.set("results", Json::array(std::move(results)));
        return result;
    };
}

} // namespace

StepKind makeRepeatKind() {
    return {{"repeat", "steps"}, "repeat", {{"rounds", {}}}, compileRepeat, loadRepeat};
}

StepKind makeForEachKind() {
    return {
        {"for_each", "steps", "at_once"}, "for_each", {{"rounds", {}}, {"results", {}}}, compileForEach, loadForEach};
}

} // namespace signalbox
