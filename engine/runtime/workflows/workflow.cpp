#include "signalbox/workflows/workflow.h"

#include "signalbox/core/template.h"
#include "signalbox/tasks/filter_template.h"
#include "signalbox/workflows/step_list.h"

namespace signalbox {

Task workflowTask(const Json& workflow) {
    return {.name = {}, .run = [steps = StepList(workflow["steps"]), result = workflow["result"]](Context& context) {
                Json scope = scopeAtStart(context);
                scope.set("steps", Json::object());
                steps.run(context, scope);
                try {
                    return renderValue(result, scope);
                } catch (const InvalidInput& mistake) {
                    context.fail("result", mistake.what());
                }
            }};
}

} // namespace signalbox
