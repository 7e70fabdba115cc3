#include "signalbox/channels/attempt.h"

#include <algorithm>
#include <array>

namespace signalbox {
namespace {

constexpr std::array<std::string_view, 4> outcomeNames{"delivered", "not_sent", "rejected", "unclear"};

Outcome outcomeOfStatus(int code, bool hasRetryAfter) {
    if (code >= 200 && code < 300)
        return Outcome::Delivered;
    if (code == 408 || code == 429 || (code == 503 && hasRetryAfter))
        return Outcome::NotSent;
    // These two redirects often follow a POST that was processed.
    if (code == 302 || code == 303 || code >= 500)
        return Outcome::Unclear;
    return Outcome::Rejected;
}

} // namespace

std::string_view toString(Outcome outcome) {
    return outcomeNames.at(static_cast<std::size_t>(outcome));
}

std::string_view toString(Attempt::Sign sign) {
    constexpr std::array<std::string_view, 5> names{"", "refusal", "silence", "gone", "local"};
    return names.at(static_cast<std::size_t>(sign));
}

std::optional<Outcome> outcomeNamed(std::string_view name) {
    const auto found = std::ranges::find(outcomeNames, name);
    if (found == outcomeNames.end())
        return std::nullopt;
    return static_cast<Outcome>(found - outcomeNames.begin());
}

std::optional<Outcome> reassignedOutcome(const Json& statusCodes, int code) {
    if (code == 0 || statusCodes.members().empty())
        return std::nullopt;
    const Json* exact = statusCodes.find(std::to_string(code));
    return outcomeNamed((exact ? *exact : statusCodes[std::to_string(code / 100) + "xx"]).text());
}

Attempt judgeHttpReply(const Reply& reply) {
    if (reply.code == 0)
        return {.outcome = reply.mayHaveArrived ? Outcome::Unclear : Outcome::NotSent,
                .error = reply.error,
                .retryAfter = reply.retryAfter};
    Attempt attempt{outcomeOfStatus(reply.code, reply.retryAfter.has_value())};
    attempt.retryAfter = reply.retryAfter;
    if (attempt.outcome != Outcome::Delivered)
        attempt.error = "the receiver answered HTTP " + std::to_string(reply.code);
    if (reply.code == 410)
        attempt.sign = Attempt::Sign::Gone;
    return attempt;
}

} // namespace signalbox
