#include "signalbox/workflows/step_list.h"

namespace signalbox {
namespace {

Json compileParallel(YamlNode& step, StepCompiler& compiler) {
    return {{"parallel", true}, {"steps", compiler.compileBranches(step.required("parallel"))}};
}

StepRunner loadParallel(const Json& stored) {
    return [branches = StepList(stored["steps"])](Context& context, const std::string& id, Json& scope) {
        branches.runSideBySide(context, id, scope);
        return Json::object();
    };
}

} // namespace

StepKind makeParallelKind() {
    return {{"parallel"}, "parallel", Json::object(), compileParallel, loadParallel};
}

} // namespace signalbox
