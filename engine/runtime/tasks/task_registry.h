#pragma once

#include "signalbox/database/database.h"
#include "signalbox/tasks/job.h"
#include "signalbox/tasks/task.h"

#include <mutex>

namespace signalbox {

/// The C++ tasks of one worker, and the workflow versions that it has met.
class TaskRegistry {
public:
    /// Makes the task that runs a row of signalbox.workflow_versions.
    using WorkflowLoader = Task (*)(const Json& workflow);

    TaskRegistry(Database database, WorkflowLoader loadWorkflow)
        : m_database(std::move(database)), m_loadWorkflow(loadWorkflow) {}

    /// Writes the task and its trigger to the database. Not while jobs run.
    void define(Task task);
    std::vector<std::string> names() const;
    /// From any thread.
    const Task& taskFor(const Job& job, const Database& database);

private:
    Database m_database;
    WorkflowLoader m_loadWorkflow;
    std::map<std::string, Task, std::less<>> m_tasks;
    std::mutex m_mutex;
    std::map<std::int64_t, Task> m_workflowVersions;
};

} // namespace signalbox
