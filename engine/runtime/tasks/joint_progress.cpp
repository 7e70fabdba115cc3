#include "signalbox/tasks/joint_progress.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"

#include <utility>

namespace signalbox {
namespace {

// Quick steps are back within this, and would otherwise fall into two halves that take turns.
constexpr std::chrono::microseconds timeToComeBack{200};

} // namespace

std::optional<Json> JointProgress::record(const JobLease& job, std::string_view actions,
                                          const std::optional<std::string>& lastStep) {
    Entry own{job, actions, lastStep};
    std::unique_lock lock(m_mutex);
    m_waiting.push_back(&own);
    if (m_waiting.size() >= m_expected)
        m_allHaveCome.notify_one();
    m_written.wait(lock, [&] { return own.isOver || !m_hasWriter; });
    if (own.isOver)
        return std::move(own.result);

    m_hasWriter = true;
    m_allHaveCome.wait_until(lock, m_expectedUntil, [this] { return m_waiting.size() >= m_expected; });
    const std::vector<Entry*> entries = std::exchange(m_waiting, {});
    lock.unlock();
    write(entries);
    lock.lock();
    for (Entry* entry : entries)
        entry->isOver = true;
    m_hasWriter = false;
    m_expected = entries.size() + m_waiting.size();
    m_expectedUntil = std::chrono::steady_clock::now() + timeToComeBack;
    m_written.notify_all();
    return std::move(own.result);
}

void JointProgress::write(const std::vector<Entry*>& entries) const try {
    JobKeys keys;
    std::vector<std::optional<std::string>> steps;
    std::string actions;
    for (const Entry* entry : entries) {
        keys.add(entry->job);
        steps.push_back(entry->lastStep);
        actions.append(actions.empty() ? "[" : ",").append(entry->actions);
    }
    for (const Row row : m_database.query("select * from signalbox.record_together($1, $2, $3, $4)", keys.ids,
                                          keys.tokens, steps, actions += ']'))
        entries.at(static_cast<std::size_t>(row["place"].integer() - 1))->result = row["result"].json();
} catch (const std::exception& error) {
    log::debug("the steps of {} executions could not share a commit: {}", entries.size(), error.what());
}

} // namespace signalbox
