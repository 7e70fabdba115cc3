#pragma once

#include "signalbox/database/database.h"

#include <map>

namespace signalbox {

enum class EffectStatus { Pending, Delivered, Ambiguous, Failed, Discarded, DuplicateSuppressed };
enum class Resolution { Delivered, Resend, Discard };

/// The words that SQL, the command line and the console use.
std::string_view toString(EffectStatus status);
std::string_view toString(Resolution resolution);

struct EffectRecord {
    std::string effectKey;
    /// None for a delivery of an invoked execution.
    std::optional<EventId> eventId;
    std::string channel;
    EffectStatus status = EffectStatus::Pending;
    int attempts = 0;
    std::string owner;
    std::string reason;
};

struct EffectClaim {
    bool claimed = false;
    bool isDuplicate = false;
    EffectRecord record;
    /// The fencing token that the owner's later calls must show.
    std::int64_t token = 0;
};

struct EffectMetrics {
    std::map<EffectStatus, std::int64_t> byStatus;
    std::map<std::string, std::map<EffectStatus, std::int64_t>> byChannel;
    std::int64_t total = 0;
};

struct ReclaimReport {
    /// Never marked sending: they belong to the new worker now.
    std::vector<EffectClaim> reclaimed;
    /// Marked sending, on an idempotent channel: pending again.
    std::int64_t retried = 0;
    std::int64_t madeAmbiguous = 0;
};

/// The operations of the effect ledger. Each is one SQL function.
class EffectLedger {
public:
    explicit EffectLedger(Database database) : m_database(std::move(database)) {}

    static std::string buildEffectKey(const EventId& event, std::string_view channel);

    EffectClaim claimEffect(const EventId& event, std::string_view channel, std::string_view worker,
                            Duration lease) const;
    EffectClaim claimEffect(std::string_view effectKey, std::string_view worker, Duration lease) const;
    bool markSending(std::string_view effectKey, std::string_view worker, std::int64_t token) const;
    bool commitEffect(std::string_view effectKey, std::string_view worker, std::int64_t token) const;
    bool markAmbiguous(std::string_view effectKey, std::string_view worker, std::int64_t token,
                       std::string_view reason) const;
    ReclaimReport reclaimExpiredLeases(std::string_view newWorker) const;
    /// Returns the key of the new duplicate_suppressed row.
    std::string recordDuplicateSuppression(std::string_view effectKey, std::string_view by,
                                           std::string_view reason) const;
    /// Oldest first.
    std::vector<EffectRecord> listAmbiguous(int limit = 1000) const;
    EffectMetrics getEffectMetrics() const;
    /// Throws Conflict, naming who did, if it is resolved already.
    void resolve(std::string_view effectKey, Resolution as, std::string_view note, std::string_view by = {}) const;

private:
    Database m_database;
};

} // namespace signalbox
