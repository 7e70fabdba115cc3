#include "signalbox/workflows/step_compiler.h"

#include "signalbox/core/template.h"
#include "signalbox/tasks/filter_template.h"
#include "signalbox/workflows/condition.h"
#include "signalbox/workflows/step_kind.h"

#include <algorithm>

namespace signalbox {
namespace {

const StepKind& kindOfStep(YamlNode& step) {
    const std::vector<std::string> common{"id", "if", "unless"};
    std::vector<std::string> allKeys = common;
    std::vector<std::string> actions;
    std::vector<const StepKind*> named;
    for (const StepKind& kind : stepKinds()) {
        std::ranges::copy(kind.keys, std::back_inserter(allKeys));
        if (step.find(actions.emplace_back(kind.keys.front())))
            named.push_back(&kind);
    }
    step.members(allKeys);
    if (named.size() != 1)
        step.fail("a step does exactly one of " + joined(actions));
    std::vector<std::string> ownKeys = common;
    std::ranges::copy(named[0]->keys, std::back_inserter(ownKeys));
    step.members(ownKeys);
    return *named[0];
}

/// `marks` say what the steps are inside of.
void addToOutline(const Json& steps, const Json& marks, Json& outline) {
    for (const Json& step : steps.items()) {
        Json entry = step;
        entry.erase("steps");
        entry.erase("or_else");
        for (const Json::Member& mark : marks.members())
            entry.set(mark.key, true);
        if (step.find("steps") && !step.find("parallel"))
            entry.set("loop", true);
        outline.push(entry);
        for (const Json& other : step["or_else"].items()) {
            entry.set("wait_for", other["event"]);
            entry.set("filter", other["filter"]);
            outline.push(entry);
        }
        Json inner = marks;
        inner.set(step.find("parallel") ? "in_parallel" : "in_loop", true);
        addToOutline(step["steps"], inner, outline);
    }
}

} // namespace

Json StepCompiler::compileSteps(YamlNode& steps) {
    return compileList(steps, [] {});
}

Json StepCompiler::compileBranches(YamlNode& steps) {
    const Json before = m_stepShapes;
    Json all = before;
    Json compiled;
    insideLoop({}, [&] {
        compiled = compileList(steps, [&] {
            for (const Json::Member& shape : m_stepShapes.members())
                all.set(shape.key, shape.value);
            m_stepShapes = before;
        });
    });
    m_stepShapes = std::move(all);
    return compiled;
}

Json StepCompiler::compileList(YamlNode& steps, const std::function<void()>& afterEach) {
    if (!steps.value.isArray() || steps.children.empty() || steps.children.size() > 1000)
        steps.fail(inQuotes(steps.key) + " must be a list of 1 to 1000 steps");
    Json compiled = Json::array();
    for (YamlNode& step : steps.children) {
        const std::size_t depth = m_loops.size();
        if (!step.attempt([&] { compiled.push(compileStep(step)); }) && step.find("id"))
            m_stepShapes.set(step.required("id").value.text(), {});
        m_loops.resize(depth);
        afterEach();
    }
    return compiled;
}

ScopeShape StepCompiler::scope() const {
    Json scope{{"event", eventShape(m_triggers)}, {"execution", Json{{"id", {}}}}, {"steps", m_stepShapes}};
    for (const std::vector<std::string>& names : m_loops) {
        for (const std::string& name : names)
            scope.set(name, {});
    }
    if (m_handlesFailure) {
        scope.set("error", "");
        scope.set("failed_step", "");
    }
    return {scope, &m_known.events};
}

void StepCompiler::insideLoop(const std::vector<std::string>& names, const std::function<void()>& compile) {
    m_loops.push_back(names);
    compile();
    m_loops.pop_back();
}

Json StepCompiler::compileStep(YamlNode& step) {
    const StepKind& kind = kindOfStep(step);
    if (!step.find("id"))
        step.fail("a step needs an \"id\"");
    YamlNode& id = step.required("id");
    if (id.text().size() > 200 || id.text().find_first_of(". {}") != std::string::npos)
        id.complain("a step's id has at most 200 bytes, and no dot, space or brace");
    if (!m_ids.insert(id.text()).second)
        id.complain("the step id " + inQuotes(id.text()) + " is used twice");

    if (m_ids.size() > 1000 || m_loops.size() > 4)
        step.fail("a workflow has at most 1000 steps, and loops and parallel steps at most four deep");
    const auto conditionAt = [&](const char* key) {
        YamlNode* condition = step.find(key);
        return condition ? std::optional(compileCondition(*condition, scope())) : std::nullopt;
    };
    const StepHead head{id.text(), conditionAt("if"), conditionAt("unless")};
    m_awaited = {};
    Json compiled = kind.compile(step, *this);
    head.store(compiled);
    Json& shape = m_stepShapes.set(head.id, kind.resultShape);
    shape.set("skipped", {});
    if (shape.find("payload"))
        shape.set("payload", m_awaited);
    return compiled;
}

std::optional<Json> StepCompiler::templateAt(YamlNode& step, std::string_view key) const {
    const YamlNode* node = step.find(key);
    if (!node)
        return std::nullopt;
    checkTemplate(*node, scope());
    return node->toJson();
}

std::optional<std::string> StepCompiler::textTemplateAt(YamlNode& step, std::string_view key) const {
    if (!step.find(key))
        return std::nullopt;
    step.required(key).text();
    return templateAt(step, key)->text();
}

Json StepCompiler::durationAt(YamlNode& duration) const {
    checkTemplate(duration, scope());
    return hasPlaceholder(duration.value) ? duration.value : Json(duration.duration().count());
}

std::optional<Json> StepCompiler::timeoutOf(YamlNode& step) const {
    YamlNode* timeout = step.find("timeout");
    return timeout ? std::optional(durationAt(*timeout)) : std::nullopt;
}

Json StepCompiler::awaited(YamlNode& name, YamlNode* filter) {
    const std::string& event = exactName(name);
    checkName(name, "event", event);
    m_awaited.push(event);
    const Json written = m_known.filterFor(event, filter);
    if (filter) {
        checkTemplate(*filter, scope());
        fixedFilters.push_back({filter->place, event, withoutPlaceholders(written)});
    }
    return {{"event", event}, {"filter", written}};
}

Json StepCompiler::awaitedAt(YamlNode& list) {
    Json all = Json::array();
    for (YamlNode* item : list.items()) {
        if (item->value.isObject())
            item->members({"event", "filter"});
        all.push(item->value.isObject() ? awaited(item->required("event"), item->find("filter"))
                                        : awaited(*item, nullptr));
    }
    if (all.items().empty() || all.items().size() > 20)
        list.fail(inQuotes(list.key) + " takes 1 to 20 events");
    return all;
}

Duration filledDuration(const Json& stored, const Json& scope) {
    return stored.isNumber() ? Duration(stored.asInt()) : parseDuration(renderText(stored.text(), scope));
}

std::optional<Duration> filledDuration(const std::optional<Json>& stored, const Json& scope) {
    return stored ? std::optional(filledDuration(*stored, scope)) : std::nullopt;
}

bool continuesOnFailure(YamlNode& step) {
    YamlNode* choice = step.find("on_failure");
    if (choice && choice->value.isArray())
        choice->fail("a step's on_failure is fail or continue: steps that run on a failure go under the workflow's");
    return choice && choice->oneOf({"fail", "continue"}) == "continue";
}

Json outlineOf(const Json& workflow) {
    Json outline = Json::array();
    addToOutline(workflow["steps"], {}, outline);
    addToOutline(workflow["on_failure"], {{"on_failure", true}}, outline);
    return outline;
}

} // namespace signalbox
