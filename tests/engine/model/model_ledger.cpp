#include "tests/engine/model/model_ledger.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox::test::model {
namespace {

void closeAs(ModelEffect& effect, Status status) {
    effect.reopensAs = effect.status == Status::Pending && effect.isUnclear ? Status::Ambiguous : effect.status;
    effect.status = status;
    effect.gathers.reset();
    effect.waitsForTurn = false;
    effect.fallsBackAt.reset();
    effect.mayFallBack = effect.mayFallBack && status != Status::Delivered;
}

} // namespace

bool ModelEffect::has(int event) const {
    return isOfEvent && std::ranges::count(events, event, &ModelEvent::number) > 0;
}

bool ModelEffect::mayHaveArrived() const {
    return status == Status::Delivered || status == Status::Ambiguous || hasArrived || everUnclear ||
           (status == Status::Discarded && reopensAs == Status::Ambiguous);
}

void ModelLedger::followFallback(ModelEffect& effect, bool hasExpired) const {
    effect.mayFallBack = effect.mayFallBack && effect.status != Status::Delivered;
    if (effect.mayFallBack && (hasExpired || effect.isOpen()))
        effect.fallsBackAt =
            hasExpired || effect.status == Status::Failed ? now() : effect.fallsBackAt.value_or(now() + fallbackTime);
}

void ModelLedger::withdrawIfNeedless(ModelEffect& effect) {
    const auto stands = [](const ModelEffect* alert) {
        return alert->mayHaveArrived() || alert->status == Status::Pending;
    };
    if ((effect.status == Status::Pending || effect.status == Status::Failed) && !effect.isUnclear &&
        !effect.hasArrived && !effect.isRedelivered &&
        (effect.isResolved || (!effect.resolves.empty() && std::ranges::none_of(effect.resolves, stands))))
        closeAs(effect, Status::Discarded);
}

bool ModelLedger::isFirstOfItsLine(const ModelEffect& effect) const {
    return &*std::ranges::find_if(effects, [&](const ModelEffect& other) {
        return other.keepsLine && other.line == effect.line && other.channel == effect.channel &&
               other.status == Status::Pending;
    }) == &effect;
}

bool ModelLedger::isOrdered(const ModelEffect& effect) const {
    return m_rules.channels.at(effect.channel).ordersByTeam && !effect.isDigest;
}

ModelEffect& ModelLedger::queue(ModelEffect effect, bool isMuted) {
    effect.dueAt = std::max(effect.dueAt, effect.gathers ? 0 : now());
    effect.expiresAt = std::max(effect.dueAt, now()) + expiry;
    effect.waitsForTurn = true;
    if (isMuted)
        closeAs(effect, Status::Discarded);
    effect.isDiscardedByMute = isMuted;
    effect.awaitsUnmute = isMuted && effect.alertPlace;
    followFallback(effect);
    return effects.emplace_back(std::move(effect));
}

void ModelLedger::restart(ModelEffect& effect) const {
    effect.hasArrived = effect.hasArrived || (effect.status == Status::Delivered);
    effect.everUnclear = effect.everUnclear && effect.status != Status::Delivered;
    effect.keepsLine = effect.keepsLine || (!effect.isOpen() && !effect.line.empty());
    effect.isDiscardedByMute = effect.isRedelivered = false;
    effect.status = Status::Pending;
    followFallback(effect);
    effect.isUnclear = false;
    effect.isInsisted = effect.waitsForTurn = true;
    effect.retriesLeft = 1;
    effect.dueAt = now();
    effect.expiresAt = now() + expiry;
}

void ModelLedger::giveUp(ModelEffect& effect) {
    if (effect.isUnclear)
        effect.status = Status::Ambiguous;
    else
        closeAs(effect, Status::Discarded);
    effect.waitsForTurn = false;
}

void ModelLedger::decide(Verb verb, int event) {
    for (ModelEffect& effect : effects) {
        if (!effect.has(event))
            continue;
        const Status status = effect.status;
        const bool isClosed = status == Status::Delivered || status == Status::Discarded;
        if ((verb == Verb::RetryFailed && status == Status::Failed) ||
            (verb == Verb::Resend && status == Status::Ambiguous) || (verb == Verb::Redeliver && isClosed) ||
            (verb == Verb::Reopen && isClosed && effect.reopensAs == Status::Pending)) {
            restart(effect);
            effect.isRedelivered = verb == Verb::Redeliver;
        } else if (verb == Verb::Reopen && isClosed && effect.reopensAs) {
            effect.status = *effect.reopensAs;
            effect.keepsLine = !effect.line.empty();
            followFallback(effect);
        } else if (verb == Verb::MarkDelivered && status == Status::Ambiguous) {
            closeAs(effect, Status::Delivered);
        } else if (verb == Verb::Discard && effect.isOpen()) {
            closeAs(effect, Status::Discarded);
        }
    }
}

bool ModelLedger::isFirstOfItsKey(const ModelEffect& effect) const {
    return std::ranges::none_of(effects, [&, isEarlier = true](const ModelEffect& other) mutable {
        isEarlier = isEarlier && &other != &effect;
        return &other != &effect && other.channel == effect.channel && isOrdered(other) && other.isOpen() &&
               other.events[0].team == effect.events[0].team && (isEarlier || !other.waitsForTurn);
    });
}

bool ModelLedger::send() {
    bool hasHappened = false;
    for (ModelEffect& effect : effects) {
        if (effect.status == Status::Pending && m_rules.channels.at(effect.channel).expires &&
            effect.expiresAt <= now()) {
            giveUp(effect);
            followFallback(effect, true);
            hasHappened = true;
        }
    }
    // By index, as a digest that is split adds to them.
    for (std::size_t index = 0; index < effects.size(); ++index) { // NOLINT(modernize-loop-convert)
        ModelEffect& effect = effects[index];
        if (effect.status != Status::Pending ||
            (effect.waitsForTurn &&
             ((isOrdered(effect) && !isFirstOfItsKey(effect)) || (effect.keepsLine && !isFirstOfItsLine(effect)))))
            continue;
        effect.waitsForTurn = false;
        if (effect.dueAt > now())
            continue;
        effect.gathers.reset();
        if (paused.at(effect.channel))
            continue;
        withdrawIfNeedless(effect);
        if (effect.callerIsCancelled && !effect.isInsisted)
            giveUp(effect);
        else if (m_rules.channels.at(effect.channel).urlByTeam)
            splitByDestination(effect);
        if (effect.status == Status::Pending)
            attempt(effect);
        hasHappened = true;
    }
    return hasHappened;
}

void ModelLedger::splitByDestination(ModelEffect& digest) {
    const std::string team = digest.events[0].team;
    ModelEffect others = digest;
    std::erase_if(others.events, [&](const ModelEvent& event) { return event.team == team; });
    if (others.events.empty())
        return;
    if (digest.isUnclear)
        return giveUp(digest);
    std::erase_if(digest.events, [&](const ModelEvent& event) { return event.team != team; });
    others.retriesLeft = 1;
    effects.push_back(others);
}

void ModelLedger::attempt(ModelEffect& effect) {
    const ChannelRules& channel = m_rules.channels.at(effect.channel);
    const ModelEvent& first = effect.events[0];
    Arrival arrival{m_moment,
                    effect.channel,
                    channel.urlByTeam ? first.team : "",
                    effect.message,
                    {},
                    isOrdered(effect) ? first.team : ""};
    std::ranges::transform(effect.events, std::back_inserter(arrival.events), &ModelEvent::number);
    arrivals.push_back(arrival);

    const std::size_t before = m_requests[fmt::format("{} {} {}", effect.channel, effect.message, first.number)]++;
    const int answer = before < first.answers.size() ? first.answers[before] : 200;
    effect.isInsisted = effect.isRedelivered = false;
    effect.reopensAs.reset();
    if (answer == 500)
        effect.isUnclear = effect.everUnclear = true;
    if (answer == 200)
        effect.status = Status::Delivered;
    else if ((answer == 429 || (answer == 500 && channel.idempotent)) && effect.retriesLeft-- > 0)
        effect.dueAt = now() + retryDelay;
    else
        effect.status = effect.everUnclear ? Status::Ambiguous : Status::Failed;
    followFallback(effect);
}

} // namespace signalbox::test::model
