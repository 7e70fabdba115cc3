#pragma once

#include "signalbox/effects/delivery_actions.h"
#include "signalbox/worker/services/service.h"
#include "tests/support/receiver.h"
#include "tests/support/test_database.h"

#include <atomic>
#include <thread>

namespace signalbox::test {

/// The delivery service of one worker, on a thread, with nothing else of a worker around it.
class Sender {
public:
    explicit Sender(const Database& database);
    /// Finishes its sends.
    ~Sender();

    /// Returns once nothing is due or in flight. Throws after a minute.
    void waitUntilIdle();
    Json problems() const;
    int failedRounds() const { return m_failedRounds; }

private:
    void run();

    mutable std::mutex m_mutex;
    Json m_problems;
    std::atomic<int> m_idleRounds = 0;
    std::atomic<int> m_failedRounds = 0;
    std::atomic<bool> m_stopping = false;
    std::unique_ptr<Service> m_service;
    std::thread m_thread;
};

/// A database whose channels and pending effects the test writes itself, so that no route is in the way.
class DeliveryRig : public TestDatabase {
public:
    using TestDatabase::TestDatabase;

    /// Defines or redefines a channel. `extra` holds further settings.
    void addChannel(const std::string& name, Json settings, const Json& extra = {}) const;
    void addWebhook(const std::string& name, const std::string& url, const Json& extra = {}) const {
        addChannel(name, {{"kind", "webhook"}, {"url", url}}, extra);
    }

    EventId emitEvent(const std::string& payload = "{}") const;
    /// Emits "invoice.paid" with a pending effect, and returns the effect's key.
    std::string queue(const std::string& channel, const std::string& payload = "{}",
                      const std::optional<std::string>& messageTemplate = {}) const;
    /// An effect whose message is `text`, put in by a placeholder as an event's text is.
    std::string queueText(const std::string& channel, const std::string& text) const {
        return queue(channel, Json{{"text", text}}.dump(), "{{event.payload.text}}");
    }
    /// Each payload is {"n": 1}, {"n": 2}, …
    void queueMany(const std::string& channel, int effects) const;

    /// Sends until nothing is due.
    void deliver() const { Sender(*this).waitUntilIdle(); }

    QString status(const std::string& key) const { return effect("status", key); }
    QString reason(const std::string& key) const { return effect("reason", key); }
    QString effect(const std::string& column, const std::string& key) const {
        return text("select " + column + " from signalbox.effects where effect_key = $1", key);
    }
    QString channel(const std::string& column, const std::string& name) const {
        return text("select " + column + " from signalbox.channel_status where name = $1", name);
    }
    /// Of the effect's attempts, in order, with commas between.
    QString outcomes(const std::string& key) const;
    int withStatus(const std::string& status) const { return count("effects where status = $1", status); }

    EffectLedger ledger() const { return EffectLedger(*this); }
    DeliveryActions actions(const std::string& by = "ana") const { return {*this, by}; }
};

inline QString qt(const std::string& text) {
    return QString::fromStdString(text);
}

} // namespace signalbox::test
