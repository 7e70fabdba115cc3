#include "signalbox/core/rate.h"
#include "signalbox/definitions/compilation.h"
#include "signalbox/tasks/start_terms.h"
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

Json compileRateLimit(YamlNode& limit, const ScopeShape& scope) {
    if (limit.value.isObject())
        limit.members({"rate", "by"});
    YamlNode& rate = limit.value.isObject() ? limit.required("rate") : limit;
    const std::string by = groupingOf(limit, scope);
    return rate.withLine([&] {
        const auto [starts, period] = parseRate(rate.text(), "the rate");
        return storedForm(RateLimit{starts, period, by});
    });
}

Json compileDebounce(YamlNode& debounce, const ScopeShape& scope) {
    if (debounce.value.isObject())
        debounce.members({"period", "by", "max"});
    Debounce terms{(debounce.value.isObject() ? debounce.required("period") : debounce).duration(),
                   groupingOf(debounce, scope)};
    if (YamlNode* max = debounce.find("max"))
        terms.max = max->duration();
    return debounce.withLine([&] { return storedForm(terms); });
}

/// All that holds an execution back before its first step.
void compileStartTerms(YamlNode& workflow, const ScopeShape& scope, Json& compiled) {
    if (YamlNode* concurrency = workflow.find("concurrency"))
        workflow.attempt([&] { compiled.set("concurrency", compileConcurrency(*concurrency, scope)); });
    if (YamlNode* limit = workflow.find("rate_limit"))
        workflow.attempt([&] { compiled.set("rate_limit", compileRateLimit(*limit, scope)); });
    if (YamlNode* debounce = workflow.find("debounce")) {
        if (!workflow.find("event"))
            debounce->complain("a debounce is of events, and this workflow has no \"event\"");
        workflow.attempt([&] { compiled.set("debounce", compileDebounce(*debounce, scope)); });
    }
    if (const YamlNode* priority = workflow.find("priority"))
        compiled.set("priority", priority->integer(-1'000'000, 1'000'000));
}

/// What an execution keeps from its start.
Json compileVersion(YamlNode& workflow, StepCompiler& compiler) {
    Json stored{{"steps", compiler.compileSteps(workflow.required("steps"))}};
    if (const auto result = compiler.templateAt(workflow, "result"))
        stored.set("result", *result);
    if (YamlNode* timeout = workflow.find("timeout")) {
        workflow.attempt([&] {
            if (stored.set("timeout_ms", timeout->duration().count()).asInt() == 0)
                timeout->complain("a timeout is longer than zero");
        });
    }
    if (YamlNode* handlers = workflow.find("on_failure")) {
        compiler.beginFailureSteps();
        stored.set("on_failure", compiler.compileSteps(*handlers));
    }
    stored.set("outline", outlineOf(stored));
    return stored;
}

} // namespace

Json compileWorkflowNode(YamlNode& workflow, Compilation& compilation) {
    workflow.members({"event", "filter", "queue", "steps", "renamed_from", "concurrency", "priority", "cancel_on",
                      "result", "timeout", "on_failure", "rate_limit", "debounce"});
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
    compileStartTerms(workflow, scope, compiled);

    StepCompiler compiler(compilation.known, compiled["event"]);
    if (YamlNode* cancels = workflow.find("cancel_on"))
        workflow.attempt([&] { compiled.set("cancel_on", compiler.awaitedAt(*cancels)); });
    compiled.set("workflow", compileVersion(workflow, compiler));
    for (const FixedFilter& fixed : compiler.fixedFilters)
        compilation.compiled.member("wait_filters")
            .push({{"at", "/workflows" + pointerSegment(workflow.key) + workflow.pointerTo(fixed.place).value_or("")},
                   {"event", fixed.event},
                   {"filter", fixed.filter}});
    return compiled;
}

} // namespace signalbox
