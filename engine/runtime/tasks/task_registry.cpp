#include "signalbox/tasks/task_registry.h"

#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/tasks/start_terms.h"
#include <algorithm>

namespace signalbox {

void TaskRegistry::define(Task task) {
    const std::string what = "the task " + inQuotes(task.name);
    if (!task.run)
        throw InvalidInput(what + " has no function to run", "run");
    if (m_tasks.contains(task.name))
        throw InvalidInput(what + " is defined twice", "name");
    if (task.retry.attempts < 1 || task.retry.attempts > 10'000)
        throw InvalidInput(what + " must have between 1 and 10000 attempts", "retry");

    Json stored{{"queue", task.queue}, {"filter", task.filter.isNull() ? Json::object() : task.filter}};
    if (!task.event.empty())
        stored.set("event", task.event);
    else if (!task.filter.members().empty())
        throw InvalidInput(what + " has a filter but no event", "filter");
    if (task.waitsFor)
        stored.set("waits_for", Json::array({task.waitsFor->begin(), task.waitsFor->end()}));
    stored.set("priority", task.priority);
    const auto isKey = [](const std::string& by) {
        const auto isOfTheEvent = [](const std::string& path) { return path.starts_with("event."); };
        return by.empty() || (hasPlaceholder(by) && std::ranges::all_of(templatePaths(by), isOfTheEvent));
    };
    if (task.concurrency) {
        if (task.concurrency->limit < 1 || !isKey(task.concurrency->by))
            throw InvalidInput(what + " needs a concurrency limit of 1 or more, by nothing or by parts of {{event.…}}",
                               "concurrency");
        stored.set("concurrency", {{"limit", task.concurrency->limit}, {"by", task.concurrency->by}});
    }
    if ((task.rateLimit && !isKey(task.rateLimit->by)) || (task.debounce && !isKey(task.debounce->by)))
        throw InvalidInput(what + " can have its rate limit and its debounce only by parts of {{event.…}}", "by");
    if (task.debounce && task.event.empty())
        throw InvalidInput(what + " has a debounce but no event", "debounce");
    if (task.timeout && *task.timeout <= Duration(0))
        throw InvalidInput(what + " needs a timeout longer than zero", "timeout");
    if (task.rateLimit)
        stored.set("rate_limit", storedForm(*task.rateLimit));
    if (task.debounce)
        stored.set("debounce", storedForm(*task.debounce));
    for (const Awaited& cancel : task.cancelOn)
        stored.member("cancel_on").push({{"event", cancel.event}, {"filter", cancel.filter}});
    if (!task.renamedFrom.empty())
        stored.set("renamed_from", task.renamedFrom);
    m_database.query("select signalbox.define_task($1, $2)", task.name, stored);

    std::string name = task.name;
    m_tasks.emplace(std::move(name), std::move(task));
}

std::vector<std::string> TaskRegistry::names() const {
    std::vector<std::string> result;
    for (const auto& [name, task] : m_tasks)
        result.push_back(name);
    return result;
}

const Task& TaskRegistry::taskFor(const Job& job, const Database& database) {
    const Field version = job.details()["version_id"];
    if (version.isNull())
        return m_tasks.at(job.details()["task"].text());

    const std::lock_guard lock(m_mutex);
    auto known = m_workflowVersions.find(version.integer());
    if (known == m_workflowVersions.end()) {
        const Result stored =
            database.query("select workflow from signalbox.workflow_versions where id = $1", version.integer());
        known = m_workflowVersions.emplace(version.integer(), m_loadWorkflow(stored.value().json())).first;
    }
    return known->second;
}

} // namespace signalbox
