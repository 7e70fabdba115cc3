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

Json groupingOf(YamlNode& noise, const ScopeShape& scope) {
    YamlNode* by = noise.find("by");
    if (!by)
        return "";
    checkKeyTemplate(*by, scope);
    return by->text();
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

} // namespace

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
    route.members({"event", "filter", "to", "message", "digest", "throttle"});
    const KnownNames& known = compilation.known;
    Json compiled = Json::object();
    route.attempt([&] { compileTrigger(route, known, compiled); });
    route.attempt([&] { compiled.set("to", compileTargets(route, document, compiled["event"], known)); });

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
