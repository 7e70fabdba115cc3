#include "signalbox/oversight/actions/effect_actions.h"

namespace signalbox {
namespace {

Target targetOfEffect(const EffectRow& row) {
    const std::string place =
        nameOf(row.status) + " on " + row.channel + (row.code ? ", last answered " + std::to_string(*row.code) : "");
    return row.digest.empty() ? Target{row.effectKey, place}
                              : Target{row.digest, place + ", each a whole digest", true};
}

BulkAction discardingWords() {
    return {.title = "Discard {}",
            .singular = "delivery",
            .plural = "deliveries",
            .consequence = "Choose this if it no longer matters. It is never sent, not even by a replay.",
            .button = "Discard",
            .isRisky = true,
            .needsNote = true};
}

} // namespace

ListAction<EffectFilter> resolveAction(Resolution as) {
    BulkAction action = discardingWords();
    std::string done = "Discarded {}";
    if (as == Resolution::Delivered) {
        action.title = "Mark {} as delivered";
        action.consequence = "Choose this if the receiver has it. Nothing is sent.";
        action.button = "Mark delivered";
        action.isRisky = false;
        action.withText = [](const std::string& text) { return markDeliveredAction(text).action; };
        action.textName = "Reply";
        action.textHint = "Optional, for a call: the JSON that the receiver would have answered";
        done = "Marked {} as delivered";
    } else if (as == Resolution::Resend) {
        action.title = "Send {} again";
        action.consequence = "Choose this if the receiver does not have it. If it does, it gets it a second time.";
        action.button = "Send again";
        done = "Queued {} to be sent again";
    }
    const auto step = [as](const Operator& actor, const Targets::Batch& keys, const std::string& note) {
        return actor.deliveries().resolve(keys, as, note);
    };
    return {action.inBatches(done, step), targetOfEffect, {.status = {EffectStatus::Ambiguous}}};
}

ListAction<EffectFilter> markDeliveredAction(const std::string& reply) {
    ListAction<EffectFilter> marking = resolveAction(Resolution::Delivered);
    const auto step = [reply](const Operator& actor, const Targets::Batch& keys, const std::string& note) {
        return actor.deliveries().resolveWithReply(keys, Json::parsePayload(reply), note);
    };
    if (!reply.empty())
        marking.action = marking.action.inBatches("Marked {} as delivered, with that reply", step);
    return marking;
}

ListAction<EffectFilter> retryEffectsAction() {
    const BulkAction action{.title = "Retry {}",
                            .singular = "failed delivery",
                            .plural = "failed deliveries",
                            .consequence =
                                "These were certainly not accepted. They are sent again, on a fresh retry schedule.",
                            .button = "Retry"};
    const auto step = [](const Operator& actor, const Targets::Batch& keys, const std::string& note) {
        return actor.deliveries().retryFailed(keys, note);
    };
    return {action.inBatches("Queued {}", step), targetOfEffect, {.status = {EffectStatus::Failed}}};
}

ListAction<EffectFilter> discardEffectsAction() {
    const auto step = [](const Operator& actor, const Targets::Batch& keys, const std::string& note) {
        return actor.deliveries().discard(keys, note);
    };
    return {discardingWords().inBatches("Discarded {}", step),
            targetOfEffect,
            {.status = {EffectStatus::Pending, EffectStatus::Ambiguous, EffectStatus::Failed}}};
}

ListAction<EffectFilter> redeliverAction() {
    const BulkAction action{.title = "Redeliver {}",
                            .singular = "delivery",
                            .plural = "deliveries",
                            .consequence = "They are sent again on purpose, under the same id. A receiver that has "
                                           "them gets them a second time.",
                            .button = "Redeliver",
                            .isRisky = true,
                            .needsNote = true};
    const auto step = [](const Operator& actor, const Targets::Batch& keys, const std::string& note) {
        return actor.deliveries().redeliver(keys, note);
    };
    return {action.inBatches("Queued {} to be sent again", step),
            targetOfEffect,
            {.status = {EffectStatus::Delivered, EffectStatus::Discarded}}};
}

ListAction<EffectFilter> reopenAction() {
    const BulkAction action{.title = "Reopen {}",
                            .singular = "delivery",
                            .plural = "deliveries",
                            .consequence = "It undoes “mark delivered” or “discard”: each is ambiguous or failed "
                                           "again. One that was discarded while pending is sent.",
                            .button = "Reopen",
                            .needsNote = true};
    const auto step = [](const Operator& actor, const Targets::Batch& keys, const std::string& note) {
        return actor.deliveries().reopen(keys, note);
    };
    return {.action = action.inBatches("Reopened {}", step),
            .targetOf = targetOfEffect,
            .appliesTo = {.status = {EffectStatus::Delivered, EffectStatus::Discarded}},
            // An attempt that delivers leaves no reason.
            .alsoNeeds = [](const EffectRow& row) { return !row.reason.empty(); }};
}

ListAction<InboxFilter> markAction(InboxState as) {
    const BulkAction action{.title = "Mark {} as " + nameOf(as),
                            .singular = "message",
                            .plural = "messages",
                            .consequence = "Every console on this database sees it so.",
                            .button = "Mark " + nameOf(as),
                            .isHarmless = true};
    const auto step = [as](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        actor.deliveries().markInboxRead(idsAs<std::int64_t>(ids), as == InboxState::Read, note);
        return BulkResult{std::ssize(ids), {}};
    };
    return {action.inBatches("Marked {} as " + nameOf(as), step),
            [](const InboxRow& row) {
                return Target{std::to_string(row.id), "in " + row.channel};
            },
            {.status = {as == InboxState::Read ? InboxState::Unread : InboxState::Read}}};
}

} // namespace signalbox
