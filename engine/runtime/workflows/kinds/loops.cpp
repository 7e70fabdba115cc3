#include "signalbox/core/template.h"
#include "signalbox/workflows/check_template.h"
#include "signalbox/workflows/condition.h"
#include "signalbox/workflows/step_list.h"

namespace signalbox {
namespace {

/// Runs `steps` up to `times` times. What they leave under `steps` is carried from round to round, and out of the loop.
Json runRounds(Context& context, const std::string& id, Json& scope, const StepList& steps, std::int64_t times,
               const std::function<void(Round&)>& run) {
    const Json outerRound = scope["round"];
    const Round last = context.repeat(id, times, [&](Round& round) {
        scope.set("round", round.number);
        run(round);
        for (const std::string& inner : steps.ids())
            round.state.set(inner, scope["steps"][inner]);
    });
    scope.set("round", outerRound);
    for (const auto& [inner, result] : last.state.members())
        scope.member("steps").set(inner, result);
    return {{"rounds", last.number}};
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
    compiler.insideLoop({"round", "item"}, [&] { stored.set("steps", compiler.compileSteps(step.required("steps"))); });
    return stored;
}

StepRunner loadForEach(const Json& stored) {
    return [steps = StepList(stored["steps"]), path = stored["for_each"].text()](Context& context,
                                                                                 const std::string& id, Json& scope) {
        const Json* found = valueAtPath(scope, path);
        if (!found || !found->isArray())
            throw InvalidInput("for_each needs a list, and " + path +
                               (found ? " is " + std::string(found->typeName()) : " has no value"));
        const std::vector<Json> items = found->items();
        const Json outerItem = scope["item"];
        Json result = runRounds(context, id, scope, steps, std::ssize(items), [&](const Round& round) {
            scope.set("item", items.at(round.number - 1));
            steps.run(context, scope);
        });
        scope.set("item", outerItem);
        return result;
    };
}

} // namespace

StepKind makeRepeatKind() {
    return {{"repeat", "steps"}, "repeat", {{"rounds", {}}}, compileRepeat, loadRepeat};
}

StepKind makeForEachKind() {
    return {{"for_each", "steps"}, "for_each", {{"rounds", {}}}, compileForEach, loadForEach};
}

} // namespace signalbox
