#include "tests/engine/model/history.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox::test::model {
namespace {

std::string inMinutes(Minutes minutes) {
    return std::to_string(minutes) + 'm';
}

Json channelOf(const ChannelRules& rules, const std::string& url) {
    // The receiver learns from the URL whether the order of its requests matters.
    Json channel{
        {"kind", "webhook"},
        {"url", url + (rules.ordersByTeam ? "/ordered/" : "/any/") + (rules.urlByTeam ? "{{event.payload.team}}" : "")},
        {"pause_after", 0}};
    channel.set("retry", Json::array({inMinutes(retryDelay)}));
    if (rules.ordersByTeam)
        channel.set("order_by", "{{event.payload.team}}");
    if (rules.expires)
        channel.set("expires", inMinutes(expiry));
    if (rules.idempotent)
        channel.set("idempotent", true);
    return channel;
}

Json routeOf(const RouteRules& rules, const std::string& prefix, const std::string& name) {
    Json route{{"event", prefix + "alert"}, {"to", fmt::format("{}c{}", prefix, rules.channel)}, {"message", name}};
    if (rules.onlyCritical)
        route.set("filter", {{"critical", Json::array({true})}});
    if (rules.noise == Noise::None)
        return route;
    Json& noise = rules.noise == Noise::Digest
                      ? route.set("digest", {{"window", inMinutes(rules.span)}, {"max", largestDigest}})
                      : route.set("throttle", {{"period", inMinutes(rules.span)}});
    if (rules.by != By::Nothing)
        noise.set("by",
                  rules.by == By::Team ? "{{event.payload.team}}" : "{{event.payload.team}}/{{event.payload.cluster}}");
    return route;
}

Json forThisOrder() {
    return {{"n", Json::array({"{{event.payload.n}}"})}};
}

Json stepsOf(const std::vector<Step>& steps, const Rules& rules, const std::string& prefix, const char* workflow) {
    Json all = Json::array();
    const std::string channel = fmt::format("{}c{}", prefix, rules.stepChannel());
    for (std::size_t index = 0; index < steps.size(); ++index) {
        Json step{{"id", fmt::format("s{}", index)}};
        const auto send = [&](const char* verb) {
            step.set(verb, channel);
            step.set("message", fmt::format("{} s{} v{}", workflow, index, rules.edition));
        };
        switch (steps[index]) {
        case Step::None:
            continue;
        case Step::Sleep:
            step.set("sleep", inMinutes(sleepTime));
            break;
        case Step::Wait:
            step.set("wait_for", prefix + "paid");
            step.set("filter", forThisOrder());
            step.set("timeout", inMinutes(waitTime));
            break;
        case Step::TellTimeout:
            step.set("if", fmt::format("steps.s{}.timed_out", index - 1));
            [[fallthrough]];
        case Step::Deliver:
            send("deliver");
            break;
        case Step::WaitAndCall: {
            Json both = stepsOf({Step::Wait}, rules, prefix, workflow).items().front();
            both.set("id", fmt::format("w{}", index));
            send("call");
            step = {{"id", fmt::format("p{}", index)}, {"parallel", Json::array({both, step})}};
            break;
        }
        case Step::TimedCall:
            step.set("timeout", inMinutes(waitTime));
            [[fallthrough]];
        case Step::CallOrContinue:
            step.set("on_failure", "continue");
            [[fallthrough]];
        case Step::Call:
            send("call");
            break;
        case Step::Invoke:
            step.set("invoke", prefix + "child");
            step.set("input", "{{event.payload}}");
        }
        all.push(step);
    }
    return all;
}

/// One line for each channel, route, workflow and schedule that has anything to say.
std::vector<std::string> linesOfRules(const Rules& rules) {
    Json document;
    addDefinitions(rules, "", "", document);
    std::vector<std::string> lines;
    for (const char* section : {"channels", "routes", "workflows", "schedules"}) {
        for (auto [name, entry] : document[section].members()) {
            for (const char* same : {"kind", "retry", "pause_after"})
                entry.erase(same);
            if (entry.members().size() > 1 || !entry["url"].text().ends_with("/any/"))
                lines.push_back(name + ": " + entry.dump());
        }
    }
    return lines;
}

} // namespace

std::string nameOf(EventKind kind) {
    return std::array{"alert", "order", "paid", "stop", "over"}.at(static_cast<std::size_t>(kind));
}

Json payloadOf(const ModelEvent& event) {
    Json payload{{"n", event.number}};
    if (event.kind == EventKind::Paid || event.kind == EventKind::Stop)
        return payload;
    payload.set("team", event.team);
    payload.set("critical", event.isCritical);
    if (event.cluster)
        payload.set("cluster", *event.cluster);
    for (const int answer : event.answers)
        payload.member("answers").push(answer);
    return payload;
}

void addDefinitions(const Rules& rules, const std::string& prefix, const std::string& receiverUrl, Json& document) {
    static const Json event =
        Json::parse(R"({"about": {"team": "team"}, "filterable": ["n", "critical"], "schema": {"properties": {
        "n": {"type": "integer"}, "critical": {"type": "boolean"}, "team": {}, "cluster": {}}}})");
    for (const EventKind kind : {EventKind::Alert, EventKind::Order, EventKind::Paid, EventKind::Stop, EventKind::Over})
        document.member("events").set(prefix + nameOf(kind), event);
    for (int index = 0; index < channelCount; ++index)
        document.member("channels")
            .set(fmt::format("{}c{}", prefix, index),
                 channelOf(rules.channels.at(index), fmt::format("{}/{}", receiverUrl, index)));
    for (std::size_t index = 0; index < rules.routes.size(); ++index) {
        const std::string name = fmt::format("r{}", index);
        if (rules.routes.at(index).exists)
            document.member("routes").set(prefix + name, routeOf(rules.routes.at(index), prefix, name));
    }
    if (rules.routes.back().exists) {
        Json& last = document.member("routes").member(prefix + "r2");
        if (rules.fallsBack)
            last.set("fallback",
                     {{"to", fmt::format("{}c{}", prefix, fallbackChannel)}, {"after", inMinutes(fallbackTime)}});
        if (rules.resolves)
            last.set("resolved_by",
                     {{"event", prefix + "over"}, {"key", "{{event.payload.team}}"}, {"message", "over"}});
    }
    if (rules.schedule > 0)
        document.member("schedules")
            .set(prefix + "tick", {{"cron", rules.schedule == 1 ? "0 13 * * 3" : "0 13 * * 3,5"},
                                   {"emit", prefix + "alert"},
                                   {"payload", payloadOf({})}});
    if (rules.invokes())
        document.member("workflows").set(prefix + "child", {{"steps", stepsOf(childSteps, rules, prefix, "child")}});
    Json parent{{"event", prefix + "order"}, {"steps", stepsOf(rules.steps, rules, prefix, "parent")}};
    if (rules.oneAtATime)
        parent.set("concurrency", {{"limit", 1}, {"by", "{{event.payload.team}}"}});
    if (rules.undoes)
        parent.member("on_failure")
            .push(
                {{"id", "undo"}, {"deliver", fmt::format("{}c{}", prefix, rules.stepChannel())}, {"message", "undo"}});
    if (rules.debounces)
        parent.set("debounce", {{"period", inMinutes(holdTime)}, {"by", "{{event.payload.team}}"}});
    if (rules.limitsRate)
        parent.set("rate_limit", {{"rate", "1/" + inMinutes(holdTime)}, {"by", "{{event.payload.team}}"}});
    if (rules.stopCancels)
        parent.member("cancel_on").push({{"event", prefix + "stop"}, {"filter", forThisOrder()}});
    if (!parent["steps"].items().empty())
        document.member("workflows").set(prefix + "parent", parent);
}

std::string describe(const History& history) {
    static constexpr std::array verbs{"emit",
                                      "apply",
                                      "mute channel",
                                      "unmute channel",
                                      "pause channel",
                                      "resume channel",
                                      "retry the effects of",
                                      "mark delivered the effects of",
                                      "resend the effects of",
                                      "discard the effects of",
                                      "redeliver the effects of",
                                      "reopen the effects of",
                                      "replay",
                                      "cancel the execution of",
                                      "retry the execution of",
                                      "retry --latest the execution of",
                                      "retry the children of"};
    std::vector<std::string> before = linesOfRules(history.rules);
    std::string text = fmt::format("seed {}\n  {}\n", history.seed, fmt::join(before, "\n  "));
    for (const Action& action : history.actions) {
        text += fmt::format("at {}m {} ", moments.at(action.moment), verbs.at(static_cast<std::size_t>(action.verb)));
        if (action.verb == Verb::Emit) {
            text += nameOf(action.event.kind) + ' ' + payloadOf(action.event).dump();
        } else if (action.verb == Verb::Apply) {
            const std::vector<std::string> after = linesOfRules(action.rules);
            for (const std::string& line : before)
                text += std::ranges::count(after, line) > 0 ? "" : "\n  - " + line.substr(0, line.find(':'));
            for (const std::string& line : after)
                text += std::ranges::count(before, line) > 0 ? "" : "\n  + " + line;
            before = after;
        } else {
            text += std::to_string(action.target);
        }
        text += '\n';
    }
    return text;
}

} // namespace signalbox::test::model
