#pragma once

#include "signalbox/core/json.h"
#include "signalbox/effects/effect_ledger.h"

namespace signalbox {

struct SkippedEffect {
    std::string effectKey;
    /// For example "already marked delivered by ana@host at …".
    std::string reason;
};

struct BulkResult {
    std::int64_t changed = 0;
    std::vector<SkippedEffect> skipped;
};

/// What an effect sends, with no secret in it.
struct EffectPreview {
    /// Such as "POST ${env:BILLING_URL}" or "mail to ops@example.org".
    std::string destination;
    /// What to look for at the receiver, such as {"webhook-id", "msg_…"}. Both are empty if the kind has no id.
    std::string idName;
    std::string idValue;
    std::string body;
    /// Those that the channel's settings add, as "Name: value".
    std::vector<std::string> headers = {};
};

/// An effect, and the line of the receiver's log that names it.
struct LoggedEffect {
    std::string effectKey;
    std::string line;
};

/// The time that a log covers. `until` is just past it.
struct LogPeriod {
    Timestamp since;
    Timestamp until;
};

struct Mute {
    Duration length;
    std::string note;
    /// Only the effects of this event name or pattern, and of those only what passes the filter.
    std::optional<std::string> event = {};
    Json filter = {};
};

/// What a database is that may have gone back in time.
enum class Adoption {
    /// It lacks what happened after its backup.
    Restored,
    /// The old one has stopped, and nothing was lost.
    Moved,
};

/// What an operator does to effects and channels. Every change is audited under `by`.
class DeliveryActions {
public:
    DeliveryActions(Database database, std::string by) : m_database(std::move(database)), m_by(std::move(by)) {}

    BulkResult resolve(const std::vector<std::string>& effectKeys, Resolution as, std::string_view note) const;
    /// Marks ambiguous calls delivered, with the reply that their steps are to see.
    BulkResult resolveWithReply(const std::vector<std::string>& effectKeys, const Json& reply,
                                std::string_view note) const;
    BulkResult retryFailed(const std::vector<std::string>& effectKeys, std::string_view note = {}) const;
    /// Pending, failed and ambiguous ones. One that is being sent is passed over.
    BulkResult discard(const std::vector<std::string>& effectKeys, std::string_view note) const;
    /// Sends delivered or discarded effects again, on purpose and under the same id.
    BulkResult redeliver(const std::vector<std::string>& effectKeys, std::string_view note) const;
    /// Undoes "mark delivered" or "discard".
    BulkResult reopen(const std::vector<std::string>& effectKeys, std::string_view note) const;

    /// These settle ambiguous effects by the receiver's log, and keep the evidence with each. Those that it has become
    /// delivered. Those that it lacks are sent again or discarded, if they were sent in the time that it covers.
    BulkResult settleFound(const std::vector<LoggedEffect>& found, std::string_view log, std::string_view note) const;
    /// Also for those that it has only as failed. One that it lacks has an empty line.
    BulkResult settleUnarrived(const std::vector<LoggedEffect>& effects, Resolution as, std::string_view log,
                               LogPeriod covered, std::string_view note) const;

    /// Lets a database send again that is a copy or may have gone back in time. Returns how many effects became
    /// ambiguous.
    std::int64_t adopt(Adoption as, std::string_view note) const;
    /// After a restore, with every channel paused: what is pending becomes ambiguous. Returns how many did.
    std::int64_t doubtPending(std::string_view note) const;
    void pauseChannel(std::string_view channel, std::string_view reason = {}) const;
    void resumeChannel(std::string_view channel, std::string_view note = {}) const;
    /// Queues a message on one channel and returns its effect key.
    std::string sendTestMessage(std::string_view channel, std::string_view text = {}) const;
    /// Settles expired leases now, as workers do all the time. Returns how many there were.
    std::int64_t reclaimLeases() const;
    void markInboxRead(const std::vector<std::int64_t>& effectIds, bool read, std::string_view note = {}) const;

    /// Effects that are made for the channel until the mute ends are discarded. Returns the mute's id.
    std::int64_t mute(std::string_view channel, const Mute& mute) const;
    /// Ends one mute of the channel, or all. Returns how many it ended.
    std::int64_t unmute(std::string_view channel, std::string_view note = {},
                        std::optional<std::int64_t> id = {}) const;

    /// What its last attempt sent, or while it is pending what the next will. Changes nothing, and works for the
    /// read-only role.
    EffectPreview preview(std::string_view effectKey) const;

private:
    Database m_database;
    std::string m_by;
};

} // namespace signalbox
