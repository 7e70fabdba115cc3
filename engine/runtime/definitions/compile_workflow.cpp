#include "signalbox/definitions/compilation.h"
#include "signalbox/workflows/step_compiler.h"

namespace signalbox {
namespace {

Json compileConcurrency(YamlNode& concurrency, const ScopeShape& scope) {
    constexpr int mostSlots = 1'000'000;
    if (!concurrency.value.isObject())
        return {{"limit", concurrency.integer(1, mostSlots)}};
    concurrency.members({"limit", "by"});
    Json compiled{{"limit", concurrency.required("limit").integer(1, mostSlots)}};
    if (YamlNode* by = concurrency.find("by")) {
        checkKeyTemplate(*by, scope);
        compiled.set("by", by->text());
    }
    return compiled;
}

} // namespace

Json compileWorkflowNode(YamlNode& workflow, Compilation& compilation) {
    workflow.members(
        {"event", "filter", "queue", "steps", "renamed_from", "concurrency", "priority", "cancel_on", "result"});
    Json compiled = Json::object();
    for (const char* key : {"queue", "renamed_from"}) {
        if (YamlNode* node = workflow.find(key))
            compiled.set(key, exactName(*node));
    }
    checkName(workflow, "task", workflow.key);
    if (YamlNode* queue = workflow.find("queue"))
        checkName(*queue, "queue", queue->text());
    if (workflow.find("event") || workflow.find("filter"))
        workflow.attempt([&] { compileTrigger(workflow, compilation.known, compiled); });
    const ScopeShape scope{Json{{"event", eventShape(compiled["event"])}}, &compilation.known.events};
    if (YamlNode* concurrency = workflow.find("concurrency"))
        workflow.attempt([&] { compiled.set("concurrency", compileConcurrency(*concurrency, scope)); });
    if (const YamlNode* priority = workflow.find("priority"))
        compiled.set("priority", priority->integer(-1'000'000, 1'000'000));

    StepCompiler compiler(compilation.known, compiled["event"]);
    if (YamlNode* cancels = workflow.find("cancel_on"))
        workflow.attempt([&] { compiled.set("cancel_on", compiler.awaitedAt(*cancels)); });
    Json stored{{"steps", compiler.compileSteps(workflow.required("steps"))}};
    stored.set("outline", outlineOf(stored["steps"]));
    if (const auto result = compiler.templateAt(workflow, "result"))
        stored.set("result", *result);
    compiled.set("workflow", std::move(stored));

    for (const FixedFilter& fixed : compiler.fixedFilters)
        compilation.compiled.member("wait_filters")
            .push({{"at", "/workflows" + pointerSegment(workflow.key) + workflow.pointerTo(fixed.place).value_or("")},
                   {"event", fixed.event},
                   {"filter", fixed.filter}});
    return compiled;
}

} // namespace signalbox
