#include "signalbox/effects/delivery_actions.h"
#include "signalbox/effects/request_preview.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/traces.h"

#include <algorithm>

namespace signalbox {
namespace {

std::string replyOf(const AttemptRow& attempt) {
    std::vector<std::string> parts{attempt.code ? "Reply " + std::to_string(*attempt.code) : "",
                                   words::shortened(attempt.reply, 600), words::shortened(attempt.error, 600)};
    std::erase(parts, "");
    return joined(parts, ": ");
}

std::string because(const EffectFacts& effect) {
    return effect.reason.empty() ? "." : ": " + words::shortened(effect.reason, 400) + '.';
}

std::vector<Trace::Step> stepsOfAttempts(const EffectFacts& effect, const std::vector<AttemptRow>& attempts) {
    std::vector<Trace::Step> steps;
    auto number = std::max<std::int64_t>(0, effect.attempts - std::ranges::count(attempts, false, &AttemptRow::late));
    for (const AttemptRow& attempt : attempts) {
        steps.push_back(
            {attempt.late ? "Reply after the lease was lost" : "Attempt " + std::to_string(++number),
             attempt.outcome,
             attempt.startedAt,
             {replyOf(attempt), words::span(attempt.finishedAt - attempt.startedAt) + ", by " + attempt.worker}});
    }
    return steps;
}

std::string titleOf(const DecisionRow& row) {
    constexpr std::array titles{"Marked delivered", "Sent again", "Discarded", "Retried", "Redelivered", "Reopened"};
    return titles.at(static_cast<std::size_t>(row.decision)) + (" by " + row.decidedBy);
}

std::string evidenceOf(const DecisionRow& row) {
    if (!row.evidence)
        return {};
    const std::string source = row.evidence == Evidence::Receipt ? "the event" : row.source;
    return "Evidence from " + source + ": " + words::shortened(row.detail, 1000);
}

std::vector<Trace::Step> stepsOfDecisions(const std::vector<DecisionRow>& decisions) {
    std::vector<Trace::Step> steps;
    for (const DecisionRow& row : decisions) {
        Trace::Step step{titleOf(row), {}, row.decidedAt, {words::shortened(row.note, 600), evidenceOf(row)}};
        if (row.evidence == Evidence::Receipt)
            step.link = linkTo(EventId(row.source));
        steps.push_back(std::move(step));
    }
    return steps;
}

/// Empty on a channel without `verify`.
std::string verifyNoteOf(const EffectFacts& effect) {
    if (!effect.verifyBroken.empty())
        return "The channel's verify is broken and decides nothing: " + effect.verifyBroken + '.';
    const std::string answer = effect.verifyAnswer.empty() ? "" : words::sentence("Verify: " + effect.verifyAnswer);
    return effect.verifiedUntil ? answer + (answer.empty() ? "The receiver will be asked." : " It will be asked again.")
                                : answer;
}

// A template that cannot be filled in is one of the reasons to look at an effect, so it must not hide the rest.
EffectPreview previewOf(const TraceSource& source, const EffectFacts& effect, std::optional<std::int64_t> token = {}) {
    try {
        return previewOfAttempt(source.database, effect.effectKey, token);
    } catch (const DatabaseUnavailable&) {
        throw;
    } catch (const Error& error) {
        return {{}, {}, {}, std::string("It cannot be shown: ") + error.what()};
    }
}

/// Empty for an effect that goes by itself.
std::string companyOf(const EffectFacts& effect) {
    if (effect.digestSize)
        return "It is one of " + words::count(*effect.digestSize, "event") + " in a digest, which is one send.";
    if (effect.held > 0)
        return words::count(effect.held.value_or(0), "later delivery waits", "later deliveries wait") +
               " behind it, under the key " + inQuotes(effect.orderKey) + '.';
    return {};
}

/// Empty unless it is part of an alert's way, or has a fallback.
std::string alertNoteOf(const EffectFacts& effect) {
    if (effect.isResolution)
        return "It is the resolution of an alert.";
    if (effect.awaitsUnmute)
        return "If its alert is still open when the mute ends, it is sent then.";
    const std::string why = effect.fellBackAs == EffectStatus::Failed      ? "had failed"
                            : effect.fellBackAs == EffectStatus::Discarded ? "had expired"
                                                                           : "was still not known to have arrived";
    if (!effect.standsInFor.empty())
        return "It is the fallback for the delivery to " + effect.standsInFor + ", which " + why + '.';
    if (effect.fellBackAs)
        return "Its route fell back to another channel, as it " + why + '.';
    return effect.fallsBackAt ? "Unless it arrives in time, its route falls back to another channel." : "";
}

/// The requests of earlier attempts, where the channel or the message has changed since.
void addEarlierRequests(const TraceSource& source, const EffectFacts& effect, const std::vector<AttemptRow>& attempts,
                        Trace& trace) {
    constexpr int mostShown = 3;
    int shown = 0;
    for (auto attempt = attempts.rbegin(); attempt != attempts.rend() && shown < mostShown; ++attempt) {
        const bool isLast = attempt == attempts.rbegin();
        if (attempt->late || (isLast ? effect.status != EffectStatus::Pending
                                     : std::prev(attempt)->late || std::prev(attempt)->madeFrom == attempt->madeFrom))
            continue;
        const std::string text = textOf(previewOf(source, effect, attempt->token));
        if (text == textOf(previewOf(source, effect)))
            continue;
        trace.add({.heading = "What an earlier attempt sent",
                   .facts = {Trace::Fact::when("At", attempt->startedAt)},
                   .code = text});
        ++shown;
    }
}

Trace::Finding findingOfPending(const EffectFacts& effect) {
    if (effect.isGathering && effect.digestSize && !effect.paused)
        return {Tone::Info,
                "It is in a digest for " + effect.channel + ", which is sent when its window ends or it is full."};
    if (effect.aheadStatus)
        return {effect.aheadStatus == EffectStatus::Pending ? Tone::Info : Tone::Warning,
                "It waits for its turn on " + effect.channel + ": an earlier delivery with the key " +
                    inQuotes(effect.orderKey) + " is " + nameOf(*effect.aheadStatus) + '.'};
    if (effect.isInLine && !effect.paused)
        return {Tone::Info, "It waits for its turn on " + effect.channel + ", behind an earlier delivery of its " +
                                (effect.executionId ? "execution." : "alert.")};
    if (effect.paused)
        return {Tone::Warning, "It is held, because " + effect.channel + " is paused."};
    if (!effect.problem.empty())
        return {Tone::Warning, "It is held, because no worker can send on " + effect.channel + ": " + effect.problem};
    return {Tone::Info, effect.owner.empty() ? "It is queued for " + effect.channel + because(effect)
                                             : "It is being sent to " + effect.channel + '.'};
}

} // namespace

Trace::Finding findingOfEffect(const EffectFacts& effect) {
    const std::string& channel = effect.channel;
    const std::string by = effect.settledBy.empty() ? "" : " by " + effect.settledBy;
    const Tone tone = toneOf(effect.status);
    switch (effect.status) {
    case EffectStatus::Ambiguous:
        return {tone, "It may or may not have reached " + channel + because(effect) + " It waits for a decision."};
    case EffectStatus::Failed:
        return {tone, "It failed, and " + channel + " certainly did not accept it" + because(effect)};
    case EffectStatus::Discarded:
        if (effect.settledBy == "mute" || effect.settledBy == "expires" || effect.settledBy == "timeout" ||
            effect.settledBy == "resolution")
            return {Tone::Warning, "It was not sent to " + channel + because(effect)};
        return {tone, "The delivery to " + channel + " was discarded" + by + because(effect)};
    case EffectStatus::DuplicateSuppressed:
        if (effect.settledBy == "throttle")
            return {tone, "A throttle kept it from " + channel + because(effect)};
        return {tone, "A repeat to " + channel + by + " was suppressed" + because(effect)};
    case EffectStatus::Delivered:
        if (!effect.isByAttempt)
            return {tone, "Marked delivered to " + channel + by + because(effect)};
        return effect.reason.empty() ? Trace::Finding{tone, "Delivered to " + channel + '.'}
                                     : Trace::Finding{Tone::Warning, "Its digest reached " + channel + because(effect)};
    case EffectStatus::Pending:
        break;
    }
    return findingOfPending(effect);
}

std::vector<Trace::Step> stepsOfEffects(Reader& reader, const std::vector<EffectFacts>& effects, Decisions placing) {
    AttemptsQuery latest{.each = 3};
    std::ranges::transform(effects, std::back_inserter(latest.effects), &EffectFacts::sentId);
    const std::vector<AttemptRow> attempts = effects.empty() ? std::vector<AttemptRow>() : readRows(reader, latest);
    const auto decisions = effects.empty() ? std::vector<DecisionRow>() : readRows(reader, DecisionsQuery{latest});
    std::vector<Trace::Step> steps;
    for (const EffectFacts& effect : effects) {
        Trace::Step step{"To " + effect.channel, effect.status, effect.createdAt};
        step.link = linkToEffect(effect.effectKey, effect.status);
        for (const AttemptRow& attempt : attempts) {
            if (attempt.effectId == effect.sentId)
                step.lines.push_back("Attempt " + lowerCase(words::label(nameOf(attempt.outcome))) + ". " +
                                     words::shortened(replyOf(attempt), 160));
        }
        bool isDecided = false;
        for (const DecisionRow& decision : decisions) {
            if (decision.effectId != effect.sentId)
                continue;
            isDecided = true;
            if (placing == Decisions::Apart) {
                steps.push_back(stepsOfDecisions({decision}).front());
                steps.back().title += ", on " + effect.channel;
                continue;
            }
            step.lines.push_back(titleOf(decision) + (decision.note.empty() ? "" : ": ") +
                                 words::shortened(decision.note, 400));
            step.lines.push_back(evidenceOf(decision));
        }
        if (!effect.settledBy.empty() && !isDecided)
            step.lines.push_back("By " + effect.settledBy + because(effect));
        step.lines.push_back(companyOf(effect));
        step.lines.push_back(alertNoteOf(effect));
        step.lines.push_back(verifyNoteOf(effect));
        steps.push_back(std::move(step));
    }
    return steps;
}

Trace traceOf(const TraceSource& source, const EffectRow& row) {
    using Fact = Trace::Fact;
    const auto found = readRow(source.reader, EffectFactsQuery{.key = row.effectKey});
    if (!found)
        return {"Delivery", {}, {{Tone::Neutral, "Maintenance has removed this delivery."}}};
    const EffectFacts& effect = *found;
    const bool ambiguous = effect.status == EffectStatus::Ambiguous;
    const bool pending = effect.status == EffectStatus::Pending;
    const EffectPreview preview =
        effect.originalKey.empty() && !effect.isErased ? previewOf(source, effect) : EffectPreview();
    const auto testimony = source.witness ? source.witness(source.reader, effect) : std::nullopt;

    Trace trace{row.subject() + " → " + effect.channel, effect.status, {findingOfEffect(effect)}};
    if (const std::string company = companyOf(effect); !company.empty())
        trace.findings.push_back({effect.held > 0 && !pending ? Tone::Warning : Tone::Neutral, company});
    if (const std::string note = alertNoteOf(effect); !note.empty())
        trace.findings.push_back({Tone::Info, note});
    if (testimony)
        trace.findings.push_back({Tone::Neutral, testimony->text});
    if (effect.isErased)
        trace.findings.push_back({Tone::Neutral, "Its data has been erased, so it cannot be sent again."});

    if (const std::string note = verifyNoteOf(effect); !note.empty())
        trace.findings.push_back({effect.verifyBroken.empty() ? Tone::Info : Tone::Warning, note});
    trace.add(subjectsSection(source.reader, effect.executionId ? SubjectsQuery{.execution = effect.executionId}
                                             : effect.eventId   ? SubjectsQuery{{*effect.eventId}}
                                                                : SubjectsQuery()));
    trace.add({.heading = "Decisions",
               .steps = stepsOfDecisions(readRows(source.reader, DecisionsQuery{{{effect.sentId}, 50}}))});

    Trace::Section receiver{.heading = ambiguous ? "Look for it at the receiver" : "At the receiver"};
    receiver.facts = {Fact::code(preview.idName, preview.idValue, testimony ? testimony->link : Link()),
                      {"Sent as", preview.destination},
                      {"Headers", joined(preview.headers, "; ")},
                      Fact::when("Sent at", effect.sendingAt)};
    if (ambiguous && preview.idValue.empty())
        receiver.note = "A " + effect.kind + " message carries no id. Look for its text at about this time.";
    trace.add(receiver);

    const std::vector<AttemptRow> attempts = readRows(source.reader, AttemptsQuery{{effect.sentId}, 50});
    trace.add({.heading = "What came back", .steps = stepsOfAttempts(effect, attempts)});
    trace.addJson(pending ? "What will be sent" : attempts.empty() ? "Its message" : "What was sent", preview.body);
    if (!effect.isErased)
        addEarlierRequests(source, effect, attempts, trace);
    trace.add(
        {.heading = "Origin",
         .facts = {Fact::id("Event", effect.eventId),
                   Fact::id("Execution", effect.executionId),
                   {"Problem", effect.problemId ? "Others with this cause" : "", {}, false, linkTo(effect.problemId)},
                   {"Route", effect.route},
                   {"Step", effect.step},
                   {"Digest",
                    effect.digestSize ? "All of its " + words::count(*effect.digestSize, "event") : "",
                    {},
                    false,
                    EffectFilter{.digest = effect.digest}},
                   {"Order key", effect.orderKey},
                   Fact::code("Waits for", effect.aheadKey, linkToEffect(effect.aheadKey, effect.aheadStatus)),
                   Fact::code(effect.settledBy == "throttle" ? "Sent instead" : "Repeat of", effect.originalKey,
                              linkToEffect(effect.originalKey)),
                   Fact::code("Effect key", effect.effectKey),
                   Fact::when("Created", effect.createdAt),
                   Fact::when("Next attempt", pending ? effect.dueAt : std::nullopt),
                   Fact::when("Falls back", effect.fallsBackAt),
                   Fact::when("Expires", pending ? effect.expiresAt : std::nullopt),
                   Fact::when(ambiguous ? "Ambiguous since" : "Settled", effect.settledAt)}});
    return trace;
}

} // namespace signalbox
