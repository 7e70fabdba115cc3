#include "signalbox/workflows/workflow.h"

#include "signalbox/core/template.h"
#include "signalbox/tasks/filter_template.h"
#include "signalbox/workflows/step_list.h"

#include <map>

namespace signalbox {
namespace {

/// Marks the steps that have to do what costs more, which only the whole workflow can tell.
class Needs {
public:
    explicit Needs(const Json& workflow) : m_text(workflow.dump()) {
        const Json outline = outlineOf(workflow);
        for (const Json& step : outline.items()) {
            if (step.find("deliver") || step.find("call"))
                m_sends[channelOf(step)] += step.find("in_loop") ? 2 : 1;
            if (step.find("deliver"))
                m_delivered.insert(channelOf(step));
        }
    }

    Json marked(const Json& steps) const {
        Json all = Json::array();
        for (Json step : steps.items()) {
            // A call has ended before the next step begins.
            if (m_delivered.contains(channelOf(step)) && m_sends.at(channelOf(step)) > 1)
                step.set("keeps_order", true);
            if (step.find("for_each") && mentions(m_text, "steps." + step["id"].text(), ".results"))
                step.set("keeps_results", true);
            if (step.find("steps"))
                step.set("steps", marked(step["steps"]));
            all.push(std::move(step));
        }
        return all;
    }

private:
    static const std::string& channelOf(const Json& step) {
        return step[step.find("call") ? "call" : "deliver"].text();
    }

    std::string m_text;
    std::map<std::string, int> m_sends;
    std::set<std::string> m_delivered;
};

Json scopeBefore(const Context& context) {
    Json scope = scopeAtStart(context);
    scope.set("steps", Json::object());
    return scope;
}

} // namespace

bool mentions(std::string_view workflow, const std::string& path, std::string_view rest) {
    for (std::size_t at = 0; (at = workflow.find(path, at)) != std::string_view::npos;) {
        const std::string_view after = workflow.substr(at += path.size());
        if (after.starts_with(rest) || after.find_first_of("} \"") == 0)
            return true;
    }
    return workflow.find("{{steps}}") != std::string_view::npos ||
           workflow.find("{{#steps}}") != std::string_view::npos;
}

Task workflowTask(const Json& workflow) {
    const Needs needs(workflow);
    const StepList steps(needs.marked(workflow["steps"]));
    Task task{.name = {}, .run = [steps, result = workflow["result"]](Context& context) {
                  Json scope = scopeBefore(context);
                  steps.run(context, scope);
                  try {
                      return renderValue(result, scope);
                  } catch (const InvalidInput& mistake) {
                      context.fail("result", mistake.what());
                  }
              }};
    task.timeout = fromJson<std::optional<Duration>>(workflow["timeout_ms"]);
    if (!workflow.find("on_failure"))
        return task;
    task.onFailure = [steps, handlers = StepList(needs.marked(workflow["on_failure"]))](Context& context,
                                                                                        const Failure& failure) {
        Json scope = scopeBefore(context);
        for (const std::string& id : steps.ids())
            scope.member("steps").set(id, {{"skipped", true}});
        context.recall([&] { steps.run(context, scope); });
        scope.set("error", failure.error);
        scope.set("failed_step", failure.step);
        handlers.run(context, scope);
    };
    return task;
}

} // namespace signalbox
