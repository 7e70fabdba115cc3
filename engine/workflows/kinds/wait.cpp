#include "signalbox/core/template.h"
#include "signalbox/workflows/check_template.h"
#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

Json withoutPlaceholders(const Json& filter) {
    Json fixed = Json::object();
    for (const auto& [field, entries] : filter.members()) {
        std::vector<Json> kept = entries.isArray() ? entries.items() : std::vector<Json>(1, entries);
        if (std::erase_if(kept, hasPlaceholder) == 0 || !kept.empty())
            fixed.set(field, Json::array(std::move(kept)));
    }
    return fixed;
}

// An event's data stays a value: as an object it would be an operator, and as a list several entries.
Json renderFilter(const Json& filter, const Json& scope, bool isPrefix = false) {
    if (filter.isString()) {
        Json value = renderValue(filter, scope);
        if (value != filter &&
            (value.isNull() || value.isArray() || value.isObject() || (isPrefix && value == Json(""))))
            throw InvalidInput(filter.text() + " is " + storableText(value.dump(), 80) + ", which a filter cannot use");
        return value;
    }
    Json result = filter.isArray() ? Json::array() : filter;
    for (const Json& entry : filter.items())
        result.push(renderFilter(entry, scope));
    for (const auto& [key, value] : filter.members())
        result.set(key, renderFilter(value, scope, key == "prefix"));
    return result;
}

struct WaitStep {
    std::string waitFor;
    Json filter;
    bool onlyLater = false;
    std::optional<Duration> timeoutMs;

    static WaitStep compile(YamlNode& step, StepCompiler& compiler) {
        WaitStep wait;
        wait.waitFor = exactName(step.required("wait_for"));
        wait.filter = compiler.known().filterFor(wait.waitFor, step.find("filter"));
        compiler.templateAt(step, "filter");
        compiler.noteFixedFilter(wait.waitFor, withoutPlaceholders(wait.filter));
        wait.onlyLater = step.find("only_later") && step.required("only_later").boolean();
        if (YamlNode* timeout = step.find("timeout"))
            wait.timeoutMs = timeout->duration();
        return wait;
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        auto taken = context.waitForEvent(id, {waitFor, renderFilter(filter, scope), timeoutMs, onlyLater});
        Json result = taken ? eventScope(std::move(*taken)) : Json();
        result.set("timed_out", !taken);
        return result;
    }
};
BOOST_DESCRIBE_STRUCT(WaitStep, (), (waitFor, filter, onlyLater, timeoutMs))

} // namespace

StepKind makeWaitKind() {
    Json shape = eventShape();
    shape.set("timed_out", {});
    return StepKind::of<WaitStep>({"wait_for", "filter", "timeout", "only_later"}, shape);
}

} // namespace signalbox
