#include "signalbox/definitions/compilation.h"
#include "signalbox/workflows/check_template.h"
#include "signalbox/workflows/step_compiler.h"

namespace signalbox {
namespace {

Json compileConcurrency(YamlNode& concurrency) {
    constexpr int mostSlots = 1'000'000;
    if (!concurrency.value.isObject())
        return {{"limit", concurrency.integer(1, mostSlots)}};
    concurrency.members({"limit", "by"});
    Json compiled{{"limit", concurrency.required("limit").integer(1, mostSlots)}};
    if (YamlNode* by = concurrency.find("by")) {
        checkKeyTemplate(*by, {{"event", eventShape()}});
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
    if (workflow.find("event") || workflow.find("filter"))
        compileTrigger(workflow, compilation.known, compiled);
    if (YamlNode* concurrency = workflow.find("concurrency"))
        compiled.set("concurrency", compileConcurrency(*concurrency));
    if (const YamlNode* priority = workflow.find("priority"))
        compiled.set("priority", priority->integer(-1'000'000, 1'000'000));

    StepCompiler compiler(compilation.known);
    if (YamlNode* cancels = workflow.find("cancel_on"))
        compiled.set("cancel_on", compiler.awaitedAt(*cancels));
    Json stored{{"steps", compiler.compileSteps(workflow.required("steps"))}};
    if (const auto outline = outlineOf(stored["steps"]))
        stored.set("outline", *outline);
    if (const auto result = compiler.templateAt(workflow, "result"))
        stored.set("result", *result);
    compiled.set("workflow", std::move(stored));

    for (const FixedFilter& fixed : compiler.fixedFilters)
        compilation.compiled.member("wait_filters")
            .push({{"at", "/workflows" + pointerSegment(workflow.key) + workflow.pointerToLine(fixed.line)},
                   {"event", fixed.event},
                   {"filter", fixed.filter}});
    return compiled;
}

} // namespace signalbox
