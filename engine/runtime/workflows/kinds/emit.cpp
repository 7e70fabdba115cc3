#include "signalbox/core/template.h"
#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

/// Where the emitted event's schema says string, an unquoted `007` or `1.10` is text.
void readPayloadTextAsText(YamlNode& value, const Json& schema) {
    if (schema["type"] == Json("string"))
        value.preferText();
    for (YamlNode& child : value.children)
        readPayloadTextAsText(child, value.value.isArray() ? schema["items"] : schema["properties"][child.key]);
}

struct EmitStep {
    /// The event's name.
    std::string emit;
    Json payload;
    std::optional<std::string> dedupeKey;

    static EmitStep compile(YamlNode& step, StepCompiler& compiler) {
        const std::string& event = exactName(step.required("emit"));
        checkName(step.required("emit"), "event", event);
        if (YamlNode* given = step.find("payload"))
            readPayloadTextAsText(*given, compiler.known().events[event]["schema"]);
        return {event, compiler.templateAt(step, "payload").value_or(Json::object()),
                compiler.textTemplateAt(step, "dedupe_key")};
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        StepEmitOptions options;
        if (dedupeKey)
            options.dedupeKey = renderText(*dedupeKey, scope);
        return {{"id", context.emit(id, emit, renderValue(payload, scope), options).text()}};
    }
};
BOOST_DESCRIBE_STRUCT(EmitStep, (), (emit, payload, dedupeKey))

} // namespace

StepKind makeEmitKind() {
    return StepKind::of<EmitStep>({"emit", "payload", "dedupe_key"}, {{"id", {}}});
}

} // namespace signalbox
