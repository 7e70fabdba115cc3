#include "signalbox/core/template.h"
#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

struct InvokeStep {
    /// A workflow or a C++ task.
    std::string invoke;
    Json input;

    static InvokeStep compile(YamlNode& step, StepCompiler& compiler) {
        return {exactName(step.required("invoke")), compiler.templateAt(step, "input").value_or(Json::object())};
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        Child child = context.invoke(id, invoke, renderValue(input, scope));
        Json result{{"id", child.id.text()}};
        result.set("result", std::move(child.result));
        return result;
    }
};
BOOST_DESCRIBE_STRUCT(InvokeStep, (), (invoke, input))

} // namespace

StepKind makeInvokeKind() {
    return StepKind::of<InvokeStep>({"invoke", "input"}, {{"id", {}}, {"result", {}}});
}

} // namespace signalbox
