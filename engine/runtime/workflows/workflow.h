#pragma once

#include "signalbox/tasks/task.h"

namespace signalbox {

/// The task that runs one row of signalbox.workflow_versions.
Task workflowTask(const Json& workflow);

} // namespace signalbox
