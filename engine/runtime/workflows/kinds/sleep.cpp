#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

struct SleepStep {
    /// As `StepCompiler::durationAt` gives it.
    Json sleepMs;

    static SleepStep compile(YamlNode& step, StepCompiler& compiler) {
        return {compiler.durationAt(step.required("sleep"))};
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        context.sleep(id, filledDuration(sleepMs, scope));
        return Json::object();
    }
};
BOOST_DESCRIBE_STRUCT(SleepStep, (), (sleepMs))

} // namespace

StepKind makeSleepKind() {
    return StepKind::of<SleepStep>({"sleep"}, Json::object());
}

} // namespace signalbox
