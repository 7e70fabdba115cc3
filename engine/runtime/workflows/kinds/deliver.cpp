#include "signalbox/core/template.h"
#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

struct DeliverStep {
    /// The channel.
    std::string deliver;
    std::optional<std::string> message;
    std::optional<Json> data;
    std::optional<bool> keepsOrder;

    static DeliverStep compile(YamlNode& step, StepCompiler& compiler) {
        return {compiler.known().channelNamed(step.required("deliver")),
                compiler.textTemplateAt(step, "message"),
                compiler.templateAt(step, "data"),
                {}};
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        const Delivery delivery{deliver, renderText(message.value_or(""), scope),
                                data ? renderValue(*data, scope) : Json(), keepsOrder.has_value()};
        return {{"effect_key", context.deliver(id, delivery)}};
    }
};
BOOST_DESCRIBE_STRUCT(DeliverStep, (), (deliver, message, data, keepsOrder))

} // namespace

StepKind makeDeliverKind() {
    return StepKind::of<DeliverStep>({"deliver", "message", "data"}, {{"effect_key", {}}});
}

} // namespace signalbox
