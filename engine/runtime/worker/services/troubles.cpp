#include "signalbox/worker/services/troubles.h"

#include "signalbox/core/log.h"

namespace signalbox {
namespace {

constexpr std::chrono::seconds sumInterval{30};

std::string sqlStateOf(const std::exception& error) {
    const auto* refusal = dynamic_cast<const DatabaseError*>(&error);
    return refusal ? refusal->sqlState() : "";
}

} // namespace

bool isLockConflict(const std::exception& error) {
    return sqlStateOf(error) == "55P03" || sqlStateOf(error).starts_with("40");
}

bool isTimeout(const std::exception& error) {
    return sqlStateOf(error) == "57014";
}

bool isAboutTheBatch(const std::exception& error) {
    return dynamic_cast<const InvalidInput*>(&error) || (!sqlStateOf(error).empty() && !isLockConflict(error));
}

Troubles::~Troubles() {
    for (auto& [name, topic] : m_topics)
        sumUp(topic);
}

void Troubles::warn(const std::string& topic, const std::string& message) {
    note(topic, message, false);
}

void Troubles::standStill(const std::string& topic, const std::string& message) {
    note(topic, message, true);
}

void Troubles::note(const std::string& topic, const std::string& message, bool standsStill) {
    const std::lock_guard lock(m_mutex);
    const auto [entry, isNew] = m_topics.try_emplace(topic, Topic{.message = {}, .loggedAt = Clock::now()});
    entry->second.message = message;
    entry->second.standsStill = standsStill;
    if (isNew)
        log::warn("{}", message);
    else
        ++entry->second.repeats;
}

void Troubles::clear(const std::string& topic) {
    const std::lock_guard lock(m_mutex);
    if (const auto found = m_topics.find(topic); found != m_topics.end())
        found->second.standsStill = false;
}

void Troubles::sumUp(Topic& topic) {
    const auto span = std::chrono::ceil<std::chrono::seconds>(Clock::now() - topic.loggedAt);
    if (topic.repeats > 0)
        log::warn("{} more like this in {} s, the last: {}", topic.repeats, span.count(), topic.message);
    topic.repeats = 0;
    topic.loggedAt = Clock::now();
}

std::vector<std::string> Troubles::review() {
    const std::lock_guard lock(m_mutex);
    const auto isDue = [now = Clock::now()](const Topic& topic) { return now - topic.loggedAt >= sumInterval; };
    std::erase_if(m_topics, [&](const auto& entry) { return isDue(entry.second) && entry.second.repeats == 0; });
    std::vector<std::string> standing;
    for (auto& [name, topic] : m_topics) {
        if (isDue(topic))
            sumUp(topic);
        if (topic.standsStill)
            standing.push_back(topic.message);
    }
    return standing;
}

std::string Troubles::explain(const std::exception& error) {
    return isLockConflict(error) ? "it waits for a lock" + lockHolders() : error.what();
}

std::string Troubles::lockHolders() {
    std::unique_lock lock(m_mutex);
    // Many steps may ask at once, and pg_locks is not free.
    if (Clock::now() - m_lockHoldersReadAt < std::chrono::milliseconds(500))
        return m_lockHolders;
    m_lockHoldersReadAt = Clock::now();
    lock.unlock();
    std::string holders;
    try {
        holders = m_database.query("select signalbox.name_lock_holders()").value().text();
    } catch (const Error& error) {
        log::debug("cannot tell who holds a lock: {}", error.what());
    }
    lock.lock();
    return m_lockHolders = holders;
}

} // namespace signalbox
