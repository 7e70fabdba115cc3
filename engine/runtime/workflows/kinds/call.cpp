#include "signalbox/core/template.h"
#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

struct CallStep {
    /// The channel.
    std::string call;
    std::optional<std::string> message;
    std::optional<Json> data;
    bool continues = false;
    std::optional<Json> timeoutMs;
    std::optional<bool> keepsOrder;

    static CallStep compile(YamlNode& step, StepCompiler& compiler) {
        return {compiler.known().channelNamed(step.required("call")),
                compiler.textTemplateAt(step, "message"),
                compiler.templateAt(step, "data"),
                continuesOnFailure(step),
                compiler.timeoutOf(step),
                {}};
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        const Delivery request{call, renderText(message.value_or(""), scope), data ? renderValue(*data, scope) : Json(),
                               keepsOrder.has_value()};
        CallResult answer = context.call(id, request, continues ? OnFailure::Continue : OnFailure::Fail,
                                         filledDuration(timeoutMs, scope));
        Json result{{"status", answer.status},
                    {"code", toJson(answer.code)},
                    {"effect_key", answer.effectKey},
                    {"error", answer.error.empty() ? Json() : answer.error}};
        result.set("reply", std::move(answer.reply));
        return result;
    }
};
BOOST_DESCRIBE_STRUCT(CallStep, (), (call, message, data, continues, timeoutMs, keepsOrder))

} // namespace

StepKind makeCallKind() {
    return StepKind::of<CallStep>({"call", "message", "data", "on_failure", "timeout"},
                                  {{"status", "delivered failed discarded timed_out ambiguous"},
                                   {"code", {}},
                                   {"reply", {}},
                                   {"error", {}},
                                   {"effect_key", {}}});
}

} // namespace signalbox
