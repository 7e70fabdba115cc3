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
    SIGNALBOX_STEP_KIND(makeCallKind);
    SIGNALBOX_STEP_KIND(makeInvokeKind);
    SIGNALBOX_STEP_KIND(makeRepeatKind);
    SIGNALBOX_STEP_KIND(makeForEachKind);
    SIGNALBOX_STEP_KIND(makeParallelKind);
    return kinds;
}

const std::vector<StepKind>& stepKinds() {
    static const auto kinds = makeStepKinds();
    return kinds;
}

StepHead StepHead::load(const Json& stored) {
    const auto condition = [&](const char* key) {
        return stored.find(key) ? std::optional(stored[key]) : std::nullopt;
    };
    return {stored["id"].text(), condition("if"), condition("unless")};
}

void StepHead::store(Json& stored) const {
    stored.set("id", id);
    if (onlyIf)
        stored.set("if", *onlyIf);
    if (unless)
        stored.set("unless", *unless);
}

} // namespace signalbox
