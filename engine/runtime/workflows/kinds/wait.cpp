#include "signalbox/tasks/filter_template.h"
#include "signalbox/workflows/check_template.h"
#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

struct WaitStep {
    /// The first event, or the only one.
    std::string waitFor;
    Json filter;
    bool onlyLater = false;
    std::optional<Json> timeoutMs;
    /// The others, as {event, filter}.
    std::optional<Json> orElse;

    static WaitStep compile(YamlNode& step, StepCompiler& compiler) {
        YamlNode& awaited = step.required("wait_for");
        YamlNode* filter = step.find("filter");
        if (filter && (awaited.value.isArray() || awaited.value.isObject()))
            filter->fail("each of several events has its own filter: write {event: NAME, filter: …} in the list");
        std::vector<Json> choices =
            filter ? std::vector<Json>(1, compiler.awaited(awaited, filter)) : compiler.awaitedAt(awaited).items();

        WaitStep wait{choices.front()["event"].text(), choices.front()["filter"], false, {}, {}};
        choices.erase(choices.begin());
        if (!choices.empty())
            wait.orElse = Json::array(std::move(choices));
        wait.onlyLater = step.find("only_later") && step.required("only_later").boolean();
        wait.timeoutMs = compiler.timeoutOf(step);
        return wait;
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        Choice choice{{{waitFor, renderFilter(filter, scope)}}, filledDuration(timeoutMs, scope), onlyLater};
        if (orElse) {
            for (const Json& other : orElse->items())
                choice.events.push_back({other["event"].text(), renderFilter(other["filter"], scope)});
        }
        auto taken = context.waitForAny(id, choice);
        Json result = taken ? eventScope(std::move(*taken)) : Json();
        result.set("timed_out", !taken);
        return result;
    }
};
BOOST_DESCRIBE_STRUCT(WaitStep, (), (waitFor, filter, onlyLater, timeoutMs, orElse))

} // namespace

StepKind makeWaitKind() {
    Json shape = eventShape();
    shape.set("timed_out", {});
    return StepKind::of<WaitStep>({"wait_for", "filter", "timeout", "only_later"}, shape);
}

} // namespace signalbox
