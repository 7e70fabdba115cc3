#include "signalbox/workflows/workflow.h"

#include "signalbox/core/template.h"
#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

struct LoadedStep {
    StepHead head;
    StepRunner run;
};

LoadedStep loadStep(const Json& stored) {
    for (const StepKind& kind : stepKinds()) {
        if (stored.find(kind.storedKey))
            return {StepHead::load(stored), kind.load(stored)};
    }
    throw InvalidInput("the step " + inQuotes(stored["id"].text()) + " is of a kind that this worker does not know");
}

bool conditionHolds(const std::string& path, const Json& scope) {
    const Json* value = valueAtPath(scope, path);
    return value && !value->isNull() && *value != Json(false) && *value != Json("") && *value != Json::array();
}

void runWorkflow(Context& context, const std::vector<LoadedStep>& steps) {
    Json scope{{"execution", Json{{"id", context.executionId().text()}}}};
    if (auto event = context.event())
        scope.set("event", eventScope(std::move(*event)));
    else
        scope.set("event", {{"metadata", context.metadata()}}).set("payload", context.input());
    Json& results = scope.set("steps", Json::object());
    for (const auto& [head, run] : steps) {
        const bool skipped = (head.onlyIf && !conditionHolds(*head.onlyIf, scope)) ||
                             (head.unless && conditionHolds(*head.unless, scope));
        try {
            results.set(head.id, skipped ? Json() : run(context, head.id, scope)).set("skipped", skipped);
        } catch (const InvalidInput& mistake) {
            // Inside a step of this name, so that the failure is recorded against it.
            context.step(head.id, [&] { throw PermanentFailure(mistake.what()); });
        }
    }
}

} // namespace

Task workflowTask(const Json& workflow) {
    std::vector<LoadedStep> steps;
    for (const Json& stored : workflow["steps"].items())
        steps.push_back(loadStep(stored));
    return {.name = {}, .run = [steps = std::move(steps)](Context& context) { runWorkflow(context, steps); }};
}

} // namespace signalbox
