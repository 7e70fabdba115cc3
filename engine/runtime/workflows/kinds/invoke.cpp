#include "signalbox/core/template.h"
#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

struct InvokeStep {
    /// A workflow or a C++ task.
    std::string invoke;
    Json input;
    std::optional<bool> continues;
    std::optional<Json> timeoutMs;
    /// False if the step goes on at once.
    std::optional<bool> waits;

    static InvokeStep compile(YamlNode& step, StepCompiler& compiler) {
        InvokeStep compiled{exactName(step.required("invoke")),
                            compiler.templateAt(step, "input").value_or(Json::object()),
                            {},
                            compiler.timeoutOf(step),
                            {}};
        if (continuesOnFailure(step))
            compiled.continues = true;
        if (const YamlNode* wait = step.find("wait"); wait && !wait->boolean()) {
            compiled.waits = false;
            if (step.find("timeout") || step.find("on_failure"))
                wait->complain("timeout and on_failure would be ignored by a step that does not wait");
        }
        return compiled;
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        if (waits == false)
            return {{"id", context.start(id, invoke, renderValue(input, scope)).text()}, {"status", "started"}};
        Child child =
            context.invoke(id, invoke, renderValue(input, scope), continues ? OnFailure::Continue : OnFailure::Fail,
                           filledDuration(timeoutMs, scope));
        Json result{
            {"id", child.id.text()}, {"status", child.status}, {"error", child.error.empty() ? Json() : child.error}};
        result.set("result", std::move(child.result));
        return result;
    }
};
BOOST_DESCRIBE_STRUCT(InvokeStep, (), (invoke, input, continues, timeoutMs, waits))

} // namespace

StepKind makeInvokeKind() {
    return StepKind::of<InvokeStep>(
        {"invoke", "input", "on_failure", "timeout", "wait"},
        {{"id", {}}, {"result", {}}, {"status", "completed failed cancelled timed_out started"}, {"error", {}}});
}

} // namespace signalbox
