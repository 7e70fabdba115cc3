#pragma once

#include "signalbox/core/json.h"

#include <array>
#include <optional>

/// What the model test generates: definitions that mix the features, and what then happens to them.
namespace signalbox::test::model {

/// From the start of a history.
using Minutes = int;

/// When things happen. No two of these are a timer's length apart, so no result hangs on a tie or on a retry's jitter.
inline constexpr std::array<Minutes, 15> moments{0, 1, 3, 28, 29, 99, 102, 103, 105, 130, 131, 201, 271, 341, 411};
/// The others let open work come to its end.
inline constexpr int momentsWithActions = 12;
inline constexpr Minutes retryDelay = 10, expiry = 20, sleepTime = 15, waitTime = 45, muteTime = 50, tickTime = 10,
                         holdTime = 5, fallbackTime = 15;
inline constexpr std::size_t largestDigest = 3;

/// Routes send to the first two, and workflows to the others.
inline constexpr int channelCount = 4;
inline constexpr int fallbackChannel = 2;

struct ChannelRules {
    bool urlByTeam = false;
    bool ordersByTeam = false;
    bool expires = false;
    bool idempotent = false;
    bool operator==(const ChannelRules&) const = default;
};

/// In the order in which routes to one channel take precedence.
enum class Noise { None, Digest, Throttle };
enum class By { Nothing, Team, TeamAndCluster };

struct RouteRules {
    bool exists = false;
    int channel = 0;
    bool onlyCritical = false;
    Noise noise = Noise::None;
    By by = By::Nothing;
    Minutes span = 5;
    bool operator==(const RouteRules&) const = default;
};

/// `TellTimeout` delivers if the wait before it has timed out. `TimedCall` goes on whatever happens, and `WaitAndCall`
/// is a parallel step.
enum class Step { None, Sleep, Wait, TellTimeout, Deliver, Call, CallOrContinue, TimedCall, WaitAndCall, Invoke };
inline const std::vector<Step> childSteps{Step::Wait, Step::TellTimeout, Step::Call};

struct Rules {
    std::array<ChannelRules, channelCount> channels{};
    std::array<RouteRules, 3> routes{};
    /// Of the workflow that an order starts. There is a child workflow while one of them invokes it.
    std::vector<Step> steps;
    bool oneAtATime = false;
    bool stopCancels = false;
    /// On a failure it delivers.
    bool undoes = false;
    /// By team, with `holdTime` as the period of either.
    bool debounces = false;
    bool limitsRate = false;
    /// Of the last route. An `Over` resolves the alerts of its team.
    bool fallsBack = false;
    bool resolves = false;
    /// The steps' messages have it, and it chooses their channel.
    int edition = 0;
    /// 0 is no schedule. The others differ in their text, and have the same tick.
    int schedule = 0;

    bool operator==(const Rules&) const = default;
    bool invokes() const;
    int stepChannel() const { return 2 + edition / 2 % 2; }
    /// Changes what `apply` would refuse.
    void makeLegal();
};

enum class EventKind { Alert, Order, Paid, Stop, Over };

struct ModelEvent {
    EventKind kind = EventKind::Alert;
    /// Its own, or for Paid and Stop the order's. A schedule's tick is the alert 0.
    int number = 0;
    std::string team = "red";
    std::optional<std::string> cluster = {};
    bool isCritical = true;
    /// What the receiver answers to the first requests for each of its effects. After these it is 200.
    std::vector<int> answers = {};
};

// clang-format off
enum class Verb {
    Emit, Apply, Mute, Unmute, Pause, Resume,
    RetryFailed, MarkDelivered, Resend, Discard, Redeliver, Reopen,
    Replay, Cancel, RetryExecution, RetryLatest, RetryChild
};
// clang-format on

struct Action {
    int moment = 0;
    Verb verb = Verb::Emit;
    /// The channel, or the number of the event whose effects or execution are meant.
    int target = 0;
    ModelEvent event = {};
    Rules rules = {};
};

struct History {
    unsigned seed = 0;
    Rules rules;
    std::vector<Action> actions;
};

enum class Workers { KeepUp, HaveOutages };
bool workersRun(Workers workers, int moment);

/// One request that the receiver gets.
struct Arrival {
    int moment = 0;
    int channel = 0;
    /// Empty unless the URL has one.
    std::string teamInUrl;
    std::string message;
    std::vector<int> events;
    /// Requests of one moment and channel are compared in their order only if they share this.
    std::string orderKey;
};

/// One line each, in an order that does not depend on races which the rules allow.
std::vector<std::string> linesOf(std::vector<Arrival> arrivals);

History randomHistory(unsigned seed);
/// Each has some actions or one feature less.
std::vector<History> simplerThan(const History& history);

/// Adds the definitions to `document`, with `prefix` before each name.
void addDefinitions(const Rules& rules, const std::string& prefix, const std::string& receiverUrl, Json& document);
std::string nameOf(EventKind kind);
Json payloadOf(const ModelEvent& event);
std::string describe(const History& history);

} // namespace signalbox::test::model
