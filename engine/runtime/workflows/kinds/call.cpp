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

    static CallStep compile(YamlNode& step, StepCompiler& compiler) {
        YamlNode& channel = step.required("call");
        CallStep compiled{compiler.known().channelNamed(channel), compiler.textTemplateAt(step, "message"),
                          compiler.templateAt(step, "data")};
        if (const std::string& kind = compiler.known().channels[compiled.call]["kind"].text();
            !kind.empty() && kind != "webhook")
            channel.complain("only a webhook channel answers a call, and " + compiled.call + " is of the kind " + kind +
                             ": use deliver");
        if (YamlNode* choice = step.find("on_failure"))
            compiled.continues = choice->oneOf({"fail", "continue"}) == "continue";
        return compiled;
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        const Delivery request{call, renderText(message.value_or(""), scope),
                               data ? renderValue(*data, scope) : Json()};
        CallResult answer = context.call(id, request, continues ? OnFailure::Continue : OnFailure::Fail);
        Json result{{"status", answer.status},
                    {"code", toJson(answer.code)},
                    {"effect_key", answer.effectKey},
                    {"error", answer.error.empty() ? Json() : answer.error}};
        result.set("reply", std::move(answer.reply));
        return result;
    }
};
BOOST_DESCRIBE_STRUCT(CallStep, (), (call, message, data, continues))

} // namespace

StepKind makeCallKind() {
    return StepKind::of<CallStep>(
        {"call", "message", "data", "on_failure"},
        {{"status", "delivered failed discarded"}, {"code", {}}, {"reply", {}}, {"error", {}}, {"effect_key", {}}});
}

} // namespace signalbox
