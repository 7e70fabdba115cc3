#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/database/parameters.h"
#include "signalbox/definitions/compilation.h"
#include "signalbox/definitions/literal_text.h"
#include <algorithm>

namespace signalbox {
namespace {

constexpr int defaultDigestSize = 500;
constexpr int largestDigest = 10'000;

std::string spanOfNoise(YamlNode& span) {
    const Duration duration = span.duration();
    if (duration <= Duration(0) || duration > std::chrono::days(30))
        span.complain(inQuotes(span.key) + " must be longer than zero and at most 30d");
    return *toParameter(duration);
}

Json compileDigest(YamlNode& digest, const ScopeShape& scope) {
    digest.members({"window", "by", "max"});
    Json compiled{{"window", spanOfNoise(digest.required("window"))}, {"by", groupingOf(digest, scope)}};
    YamlNode* max = digest.find("max");
    compiled.set("max", max ? max->integer(1, largestDigest) : defaultDigestSize);
    return compiled;
}

Json compileThrottle(YamlNode& throttle, const ScopeShape& scope) {
    throttle.members({"period", "by"});
    return {{"period", spanOfNoise(throttle.required("period"))}, {"by", groupingOf(throttle, scope)}};
}

/// A digest is addressed by its first event, so the others must agree with that in all that goes into the address.
void requireOneDestination(const YamlNode& target, const Json& channel, YamlNode& digest, const Json& eventNames) {
    std::vector<std::string> shared;
    if (eventNames.items().size() == 1 && !eventNames.items()[0].text().ends_with('*'))
        shared.emplace_back("event.name");
    if (YamlNode* by = digest.find("by"))
        std::ranges::copy(templatePaths(by->text()), std::back_inserter(shared));
    for (const char* setting : {"url", "headers", "to", "cc", "bcc"}) {
        mapStrings(channel["settings"][setting], [&](const std::string& source) {
            for (const std::string& path : templatePaths(source)) {
                if (path.starts_with("event.") && std::ranges::count(shared, path) == 0)
                    target.complain("the " + std::string(setting) + " of " + target.value.text() +
                                    " differs from event to event, and a digest is one send: add {{" + path +
                                    "}} to the digest's \"by\"");
            }
            return Json();
        });
    }
}

Json compileTargets(YamlNode& route, YamlNode& document, const Json& eventNames, const KnownNames& known) {
    Json channels;
    for (YamlNode* channel : route.required("to").items()) {
        channels.push(known.channelNamed(*channel));
        const Json& settings = known.channels[channel->text()]["settings"];
        if (route.find("digest") && settings.find("order_by"))
            channel->complain("a digest mixes keys, so it cannot go to " + channel->text() + ", which has order_by");
        if (YamlNode* digest = route.find("digest"))
            requireOneDestination(*channel, known.channels[channel->text()], *digest, eventNames);
        if (!settings.isNull())
            checkChannelTemplates(document.required("channels").required(channel->text()), eventNames, known);
    }
    if (channels.isNull())
        route.required("to").fail("\"to\" needs at least one channel");
    return channels;
}

void checkTemplatesOf(const Json& channels, YamlNode& document, const Json& eventNames, const KnownNames& known) {
    for (const Json& name : channels.items()) {
        if (!known.channels[name.text()]["settings"].isNull())
            checkChannelTemplates(document.required("channels").required(name.text()), eventNames, known);
    }
}

Json compileFallback(YamlNode& fallback, const Json& route, const KnownNames& known) {
    fallback.members({"to", "after"});
    Json channels;
    for (YamlNode* channel : fallback.required("to").items()) {
        if (std::ranges::count(route["to"].items(), Json(known.channelNamed(*channel))) > 0)
            channel->complain(channel->text() + " gets the event anyway, so it cannot be the fallback");
        channels.push(channel->text());
    }
    if (channels.isNull())
        fallback.required("to").fail("\"to\" needs at least one channel");
    YamlNode* after = fallback.find("after");
    return {{"to", channels}, {"after", after ? spanOfNoise(*after) : "5 minutes"}};
}

Json compileResolution(YamlNode& resolution, const Json& route, const KnownNames& known) {
    resolution.members({"event", "filter", "key", "message"});
    YamlNode& name = resolution.required("event");
    const std::string& event = exactName(name);
    checkName(name, "event", event);
    YamlNode* filter = resolution.find("filter");
    if (filter)
        refusePlaceholders(*filter, "the filter of a resolution");
    const auto takesIt = [&](const Json& pattern) { return nameFits(pattern.text(), event); };
    if (std::ranges::any_of(route["event"].items(), takesIt) && (!filter || route["filter"].members().empty()))
        name.complain("the route's own \"event\" takes " + event + " too: tell the two apart with a filter on each");
    const ScopeShape scope{Json{{"event", eventShape(Json::array({event}))}}, &known.events};
    YamlNode& key = resolution.required("key");
    checkKeyTemplate(key, scope);
    checkTemplate(key, {Json{{"event", eventShape(route["event"])}}, &known.events});
    Json compiled{{"event", event}, {"key", key.text()}, {"filter", known.filterFor(event, filter)}};
    if (YamlNode* message = resolution.find("message")) {
        compiled.set("message", message->text());
        checkTemplate(*message, scope);
    }
    return compiled;
}

void compileAlertTerms(YamlNode& route, YamlNode& document, const KnownNames& known, Json& compiled) {
    if (YamlNode* fallback = route.find("fallback")) {
        route.attempt([&] {
            Json terms = compileFallback(*fallback, compiled, known);
            checkTemplatesOf(terms["to"], document, compiled["event"], known);
            compiled.set("fallback", std::move(terms));
        });
    }
    if (YamlNode* resolution = route.find("resolved_by")) {
        route.attempt([&] {
            Json terms = compileResolution(*resolution, compiled, known);
            const Json names = Json::array(std::vector(1, terms["event"]));
            checkTemplatesOf(compiled["to"], document, names, known);
            checkTemplatesOf(compiled["fallback"]["to"], document, names, known);
            compiled.set("resolved_by", std::move(terms));
        });
    }
}

} // namespace

std::string groupingOf(YamlNode& terms, const ScopeShape& scope) {
    YamlNode* by = terms.find("by");
    if (!by)
        return "";
    checkKeyTemplate(*by, scope);
    return by->text();
}

void compileTrigger(YamlNode& listener, const KnownNames& known, Json& compiled) {
    const std::vector<std::string> patterns = eventPatterns(listener.required("event"));
    compiled.set("event", Json::array({patterns.begin(), patterns.end()}));
    YamlNode* filter = listener.find("filter");
    if (filter)
        refusePlaceholders(*filter, "the filter of a route or a workflow");
    for (const std::string& pattern : patterns)
        compiled.set("filter", known.filterFor(pattern, filter));
}

Json compileRouteNode(YamlNode& route, YamlNode& document, const Compilation& compilation) {
    route.members({"event", "filter", "to", "message", "digest", "throttle", "fallback", "resolved_by"});
    const KnownNames& known = compilation.known;
    Json compiled = Json::object();
    route.attempt([&] { compileTrigger(route, known, compiled); });
    route.attempt([&] { compiled.set("to", compileTargets(route, document, compiled["event"], known)); });

    compileAlertTerms(route, document, known, compiled);
    ScopeShape scope{Json{{"event", eventShape(compiled["event"])}}, &known.events};
    YamlNode* digest = route.find("digest");
    if (YamlNode* throttle = route.find("throttle")) {
        if (digest)
            throttle->complain("a route has a digest or a throttle, not both");
        route.attempt([&] { compiled.set("noise", {{"throttle", compileThrottle(*throttle, scope)}}); });
    }
    if (digest) {
        route.attempt([&] { compiled.set("noise", {{"digest", compileDigest(*digest, scope)}}); });
        scope.names.set("count", {});
        scope.names.set("events", {});
    }
    if (YamlNode* message = route.find("message")) {
        compiled.set("message", message->text());
        checkTemplate(*message, scope);
    }
    return compiled;
}

} // namespace signalbox
