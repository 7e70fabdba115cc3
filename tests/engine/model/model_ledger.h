#pragma once

#include "tests/engine/model/history.h"

#include <deque>
#include <map>

namespace signalbox::test::model {

/// `Held` is by a throttle.
enum class Status { Pending, Delivered, Ambiguous, Failed, Discarded, Held };

struct ModelEffect {
    int channel = 0;
    std::string message;
    /// More than one only in a digest.
    std::vector<ModelEvent> events;
    /// False for a child's, which belongs to no event.
    bool isOfEvent = true;
    Status status = Status::Pending;
    Minutes dueAt = 0;
    Minutes expiresAt = 0;
    int retriesLeft = 1;
    bool waitsForTurn = false;
    /// An attempt may have arrived: ever, and since the last decision.
    bool everUnclear = false;
    bool isUnclear = false;
    bool hasArrived = false;
    /// A person has asked for its next attempt.
    bool isInsisted = false;
    std::optional<Status> reopensAs = {};

    bool isCall = false;
    /// Or has stopped waiting for it.
    bool callerIsCancelled = false;

    /// Of its execution or its alert. While it keeps to it, it does not overtake a pending one.
    std::string line = {};
    bool keepsLine = false;
    /// While it has a fallback to come, and when.
    bool mayFallBack = false;
    std::optional<Minutes> fallsBackAt = {};
    /// Of an alert: its event's place, and how it stands.
    std::optional<std::size_t> alertPlace = {};
    bool isResolved = false;
    bool awaitsUnmute = false;
    bool isDiscardedByMute = false;
    bool isRedelivered = false;
    /// Of a resolution: the alerts on its channel.
    std::vector<const ModelEffect*> resolves = {};

    bool isDigest = false;
    /// While it takes more events: under which key, from which route and since when.
    std::optional<std::string> gathers = {};
    std::size_t route = 0;
    Minutes openedAt = 0;

    bool isOpen() const { return status == Status::Pending || status == Status::Ambiguous || status == Status::Failed; }
    bool has(int event) const;
    bool mayHaveArrived() const;
};

/// The rules for effects, as the manual has them.
class ModelLedger {
public:
    ModelLedger(const Rules& rules, const int& moment) : m_rules(rules), m_moment(moment) {}

    std::array<bool, channelCount> paused{};
    std::deque<ModelEffect> effects;
    std::vector<Arrival> arrivals;

    ModelEffect& queue(ModelEffect effect, bool isMuted);
    /// Sends it again, with its whole schedule.
    void restart(ModelEffect& effect) const;
    static void giveUp(ModelEffect& effect);
    /// Discards a resolved alert that is unsent, or a resolution whose alerts have not arrived.
    static void withdrawIfNeedless(ModelEffect& effect);
    void decide(Verb verb, int event);
    /// One attempt for each effect that is due. Returns whether anything happened.
    bool send();

private:
    Minutes now() const { return moments.at(m_moment); }
    bool isOrdered(const ModelEffect& effect) const;
    bool isFirstOfItsKey(const ModelEffect& effect) const;
    bool isFirstOfItsLine(const ModelEffect& effect) const;
    void followFallback(ModelEffect& effect, bool hasExpired = false) const;
    void splitByDestination(ModelEffect& digest);
    void attempt(ModelEffect& effect);

    const Rules& m_rules;
    const int& m_moment;
    std::map<std::string, std::size_t> m_requests;
};

} // namespace signalbox::test::model
