#include "signalbox/workflows/step_kind.h"

#define SIGNALBOX_STEP_KIND(make)                                                                                      \
    extern StepKind make();                                                                                            \
    kinds.push_back(make())

namespace signalbox {

static std::vector<StepKind> makeStepKinds() {
    std::vector<StepKind> kinds;
    SIGNALBOX_STEP_KIND(makeWaitKind);
    SIGNALBOX_STEP_KIND(makeDeliverKind);
    SIGNALBOX_STEP_KIND(makeEmitKind);
    SIGNALBOX_STEP_KIND(makeSleepKind);
    return kinds;
}

const std::vector<StepKind>& stepKinds() {
    static const auto kinds = makeStepKinds();
    return kinds;
}

StepHead StepHead::load(const Json& stored) {
    using Path = std::optional<std::string>;
    return {stored["id"].text(), fromJson<Path>(stored["if"]), fromJson<Path>(stored["unless"])};
}

void StepHead::store(Json& stored) const {
    stored.set("id", id);
    if (onlyIf)
        stored.set("if", *onlyIf);
    if (unless)
        stored.set("unless", *unless);
}

Json eventScope(Event event) {
    Json scope{{"id", event.id.text()}, {"name", event.name}};
    // Braces would copy them.
    scope.set("payload", std::move(event.payload));
    scope.set("metadata", std::move(event.metadata));
    scope.set("emitted_at", formatTimestamp(event.emittedAt));
    return scope;
}

} // namespace signalbox
