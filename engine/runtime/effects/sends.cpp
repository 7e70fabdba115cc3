#include "signalbox/effects/sends.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"
#include "signalbox/core/text.h"

#include <algorithm>

namespace signalbox {
namespace {

/// A channel's own header of that name stands.
void addTraceHeaders(const ClaimedEffect& effect, std::vector<std::string>& headers) {
    const auto isOwn = [](const std::string& header) { return lowerCase(header).starts_with("traceparent"); };
    if (effect.traceparent.empty() || std::ranges::any_of(headers, isOwn))
        return;
    headers.push_back("traceparent: " + effect.traceparent);
    if (!effect.tracestate.empty())
        headers.push_back("tracestate: " + effect.tracestate);
}

} // namespace

void Sends::start(ClaimedEffect effect, Message message, const Json& pinned) {
    try {
        if (!pinned.isNull())
            effect.channel = std::make_shared<const Channel>(effect.channel->withSettings(pinned));
    } catch (const InvalidInput& error) {
        return finish(effect,
                      {Outcome::NotSent, "its first body cannot be written again: " + storableText(error.what()),
                       Attempt::Sign::Local});
    }
    const Channel& channel = *effect.channel;
    channel.fit(message);
    Transfer transfer{++m_lastNumber, {}, std::make_shared<LeaseEnd>(effect.leasedAt + channel.lease())};
    try {
        if (channel.transport() == Transport::Database)
            return finish(effect, {Outcome::Delivered}, channel.body(message));
        transfer.request = channel.request(message);
        effect.eventsShown = channel.eventsShown(message);
    } catch (const InvalidInput& error) {
        return finish(effect, {Outcome::Rejected, "the message cannot be written: " + storableText(error.what()),
                               Attempt::Sign::Local});
    }
    addTraceHeaders(effect, transfer.request.headers);
    if (effect.isCall)
        transfer.request.mostReplyBytes = maxCallReplyBytes;
    const int channelId = effect.channelId;
    m_bytesInFlight += effect.bytes;
    ++m_inFlightByChannel[channelId];
    m_inFlight.emplace(transfer.number, InFlight{std::move(effect), transfer.leaseEnd});
    m_lanes.start(channelId, std::move(transfer));
}

void Sends::waitUntil(SendClock::time_point until) {
    std::unique_lock lock(m_mutex);
    m_wakeUp.wait_until(lock, until, [this] { return m_woken; });
    m_woken = false;
}

void Sends::wake() {
    {
        const std::lock_guard lock(m_mutex);
        m_woken = true;
    }
    m_wakeUp.notify_one();
}

std::size_t Sends::collect() {
    const std::vector<FinishedTransfer> done = m_lanes.takeFinished();
    for (const FinishedTransfer& transfer : done) {
        const auto send = m_inFlight.extract(transfer.number);
        const ClaimedEffect& effect = send.mapped().effect;
        m_bytesInFlight -= effect.bytes;
        --m_inFlightByChannel[effect.channelId];
        finish(effect, effect.channel->judge(transfer.reply), {},
               effect.isCall ? effect.channel->callReply(transfer.reply) : CallReply());
    }
    return done.size();
}

void Sends::finish(const ClaimedEffect& effect, const Attempt& attempt, std::optional<std::string> body,
                   const CallReply& call) {
    Json entry;
    entry.set("id", effect.id);
    entry.set("token", effect.token);
    entry.set("outcome", toString(attempt.outcome));
    if (attempt.code != 0)
        entry.set("code", attempt.code);
    if (!attempt.reply.empty())
        entry.set("reply", attempt.reply);
    if (!attempt.error.empty())
        entry.set("error", attempt.error);
    if (attempt.retryAfter)
        entry.set("retry_after_ms", attempt.retryAfter->count());
    if (attempt.sign != Attempt::Sign::None)
        entry.set("sign", toString(attempt.sign));
    if (attempt.outcome != Outcome::Delivered)
        entry.set("can_probe", effect.channel->canProbe());
    if (body)
        entry.set("body", std::move(*body));
    if (effect.eventsShown)
        entry.set("events_shown", *effect.eventsShown);
    if (call.json)
        entry.set("whole_reply", *call.json);
    if (!call.problem.empty())
        entry.set("reply_problem", call.problem);
    m_anyCall = m_anyCall || effect.isCall;
    m_finished.push(std::move(entry));
    m_finishedChannels.insert(effect.channelId);
    const log::About about([&] { return effect.ids; });
    if (log::showsDebug())
        log::debug("an attempt at {} ended as {}", effect.ids.effect, toString(attempt.outcome));
    if (attempt.outcome != Outcome::Delivered) {
        m_anyTrouble = true;
        m_onTrouble(effect.channelId, attempt);
    }
}

void Sends::forgetFinished() {
    m_finished = {};
    m_finishedChannels.clear();
    m_anyTrouble = false;
    m_anyCall = false;
}

int Sends::inFlight(int channelId) const {
    const auto found = m_inFlightByChannel.find(channelId);
    return found == m_inFlightByChannel.end() ? 0 : found->second;
}

bool Sends::isWorthACommit() const {
    // Half of a large batch is recorded while the other half is on the wire, so both the database and the network work.
    // The halves are not quite equal, and the smaller must not wait for the larger.
    constexpr std::size_t largeEnough = 32;
    if (m_finished.items().size() >= std::max(largeEnough, m_inFlight.size() * 3 / 4))
        return true;
    return std::ranges::any_of(m_finishedChannels, [this](int channelId) { return inFlight(channelId) == 0; });
}

SendClock::time_point Sends::nextRenewal() const {
    auto earliest = SendClock::time_point::max();
    for (const auto& [number, send] : m_inFlight)
        earliest = std::min(earliest, send.effect.leasedAt + send.effect.channel->lease() / 3);
    return earliest;
}

EffectClaims Sends::claims() const {
    EffectClaims claims;
    for (const auto& [number, send] : m_inFlight) {
        claims.ids.push_back(send.effect.id);
        claims.tokens.push_back(send.effect.token);
    }
    claims.add(m_finished.items());
    return claims;
}

void Sends::renewLeases(const std::function<Result(EffectClaims)>& renew) {
    const auto now = SendClock::now();
    std::vector<InFlight*> sends;
    for (auto& [number, send] : m_inFlight)
        sends.push_back(&send);
    for (const Row row : renew(claims())) {
        if (const auto place = static_cast<std::size_t>(row[0].integer()); place <= sends.size())
            *sends[place - 1]->leaseEnd = now + sends[place - 1]->effect.channel->lease();
    }
    for (InFlight* send : sends)
        send->effect.leasedAt = now;
}

} // namespace signalbox
