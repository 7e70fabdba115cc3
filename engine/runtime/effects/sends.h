#pragma once

#include "signalbox/channels/channel.h"
#include "signalbox/channels/lanes.h"
#include "signalbox/core/json_log.h"

#include <condition_variable>
#include <map>
#include <set>

namespace signalbox {

/// An effect that this worker has claimed.
struct ClaimedEffect {
    std::int64_t id = 0;
    std::int64_t token = 0;
    int channelId = 0;
    std::shared_ptr<const Channel> channel;
    /// When the lease, or its renewal, was last asked for.
    SendClock::time_point leasedAt;
    /// Of its message.
    std::size_t bytes = 0;
    /// An execution waits for its reply.
    bool isCall = false;
    log::Ids ids = {};
    /// Empty if its request has no such header.
    std::string traceparent = {};
    std::string tracestate = {};
    /// As `Channel::eventsShown`.
    std::optional<std::size_t> eventsShown = {};
};

/// The ids and tokens of some claims, as the SQL functions take them.
struct EffectClaims {
    std::vector<std::int64_t> ids;
    std::vector<std::int64_t> tokens;

    void add(const std::vector<Json>& attempts) {
        for (const Json& attempt : attempts) {
            ids.push_back(attempt["id"].asInt());
            tokens.push_back(attempt["token"].asInt());
        }
    }
};

/// A worker's sends, from their claim until their outcome is in the ledger.
class Sends {
public:
    /// `onTrouble` hears of each attempt that did not deliver.
    explicit Sends(std::function<void(int channelId, const Attempt&)> onTrouble) : m_onTrouble(std::move(onTrouble)) {}

    /// `pinned` is null, or the settings that give an effect the body of its earlier, unclear attempt.
    void start(ClaimedEffect effect, Message message, const Json& pinned);
    /// Judges the replies that have come, and returns how many there were.
    std::size_t collect();
    /// Returns when there is something to collect, after `wake`, or at `until`.
    void waitUntil(SendClock::time_point until);
    /// May be called from any thread.
    void wake();

    bool anyInFlight() const { return !m_inFlight.empty(); }
    int inFlight() const { return static_cast<int>(m_inFlight.size()); }
    int inFlight(int channelId) const;
    std::size_t bytesInFlight() const { return m_bytesInFlight; }
    /// Those in flight, and those finished.
    EffectClaims claims() const;

    /// The finished attempts as `signalbox.settle_effects` takes them. Null if there are none.
    const Json& finished() const { return m_finished; }
    bool hasFinished(int channelId) const { return m_finishedChannels.contains(channelId); }
    /// Whether the finished attempts should be recorded without waiting for more.
    bool isWorthACommit() const;
    /// Whether any of the finished attempts did not deliver.
    bool anyTrouble() const { return m_anyTrouble; }
    bool anyCall() const { return m_anyCall; }
    void forgetFinished();

    /// When a third of some lease will have passed. The far future if nothing is in flight.
    SendClock::time_point nextRenewal() const;
    /// Calls `renew` with its claims. It returns the places, from 1, of those that are still owned.
    void renewLeases(const std::function<Result(EffectClaims)>& renew);

private:
    struct InFlight {
        ClaimedEffect effect;
        std::shared_ptr<LeaseEnd> leaseEnd;
    };
    void finish(const ClaimedEffect& effect, const Attempt& attempt, std::optional<std::string> body = {},
                const CallReply& call = {});

    std::function<void(int, const Attempt&)> m_onTrouble;
    std::size_t m_bytesInFlight = 0;
    std::mutex m_mutex;
    std::condition_variable m_wakeUp;
    bool m_woken = false;
    Lanes m_lanes{[this] { wake(); }};
    std::map<std::int64_t, InFlight> m_inFlight;
    std::map<int, int> m_inFlightByChannel;
    std::int64_t m_lastNumber = 0;
    Json m_finished;
    std::set<int> m_finishedChannels;
    bool m_anyTrouble = false;
    bool m_anyCall = false;
};

} // namespace signalbox
