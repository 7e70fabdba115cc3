#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

struct SleepStep {
    Duration sleepMs{0};

    static SleepStep compile(YamlNode& step, StepCompiler& /*compiler*/) { return {step.required("sleep").duration()}; }

    Json run(Context& context, const std::string& id, const Json& /*scope*/) const {
        context.sleep(id, sleepMs);
        return Json::object();
    }
};
BOOST_DESCRIBE_STRUCT(SleepStep, (), (sleepMs))

} // namespace

StepKind makeSleepKind() {
    return StepKind::of<SleepStep>({"sleep"}, Json::object());
}

} // namespace signalbox
