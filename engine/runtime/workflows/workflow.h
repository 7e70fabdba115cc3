#pragma once

#include "signalbox/tasks/task.h"

namespace signalbox {

/// The task that runs one row of signalbox.workflow_versions.
Task workflowTask(const Json& workflow);

/// Whether the text of a stored workflow may use what is at `path`: all of it, or something that goes on with `rest`.
bool mentions(std::string_view workflow, const std::string& path, std::string_view rest = ".");

} // namespace signalbox
