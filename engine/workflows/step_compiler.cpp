#include "signalbox/workflows/step_compiler.h"

#include "signalbox/core/template.h"
#include "signalbox/workflows/check_template.h"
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

} // namespace

Json StepCompiler::compileSteps(YamlNode& steps) {
    if (!steps.value.isArray() || steps.children.empty() || steps.children.size() > 1000)
        steps.fail("\"steps\" must be a list of 1 to 1000 steps");
    Json compiled = Json::array();
    for (YamlNode& step : steps.children)
        compiled.push(compileStep(step));
    return compiled;
}

Json StepCompiler::scope() const {
    return {{"event", eventShape()}, {"execution", Json{{"id", {}}}}, {"steps", m_stepShapes}};
}

Json StepCompiler::compileStep(YamlNode& step) {
    const StepKind& kind = kindOfStep(step);
    if (!step.find("id"))
        step.fail("a step needs an \"id\"");
    YamlNode& id = step.required("id");
    if (id.text().size() > 200 || id.text().find_first_of(". {}") != std::string::npos)
        id.fail("a step's id has at most 200 bytes, and no dot, space or brace");
    if (m_stepShapes.find(id.text()))
        id.fail("the step id " + inQuotes(id.text()) + " is used twice");

    const StepHead head{id.text(), conditionAt(step, "if"), conditionAt(step, "unless")};
    Json compiled = kind.compile(step, *this);
    head.store(compiled);
    m_stepShapes.set(head.id, kind.resultShape).set("skipped", {});
    return compiled;
}

std::optional<std::string> StepCompiler::conditionAt(YamlNode& step, const char* key) const {
    YamlNode* condition = step.find(key);
    if (!condition)
        return std::nullopt;
    std::string path = lonePlaceholder(condition->text()).value_or(condition->text());
    if (path.find_first_of(" =<>!") != std::string::npos)
        condition->fail(inQuotes(key) + " takes one path, like steps.payment.timed_out, and no expression");
    checkScopePath(*condition, path, scope());
    return path;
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

void StepCompiler::noteFixedFilter(const std::string& event, Json filter) {
    const std::string step = m_pointer + "/steps/" + std::to_string(m_stepShapes.members().size());
    fixedFilters.push_back({step + "/filter", event, std::move(filter)});
}

} // namespace signalbox
