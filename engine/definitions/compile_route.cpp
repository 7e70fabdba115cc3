#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/database/parameters.h"
#include "signalbox/definitions/compilation.h"
#include "signalbox/definitions/literal_text.h"
#include "signalbox/workflows/check_template.h"

namespace signalbox {
namespace {

constexpr int defaultDigestSize = 500;
constexpr int largestDigest = 10'000;

std::string spanOfNoise(YamlNode& span) {
    const Duration duration = span.duration();
    if (duration <= Duration(0) || duration > std::chrono::days(30))
        span.fail(inQuotes(span.key) + " must be longer than zero and at most 30d");
    return *toParameter(duration);
}

Json groupingOf(YamlNode& noise) {
    YamlNode* by = noise.find("by");
    if (!by)
        return "";
    checkKeyTemplate(*by, {{"event", eventShape()}});
    return by->text();
}

Json compileDigest(YamlNode& digest) {
    digest.members({"window", "by", "max"});
    Json compiled{{"window", spanOfNoise(digest.required("window"))}, {"by", groupingOf(digest)}};
    YamlNode* max = digest.find("max");
    compiled.set("max", max ? max->integer(1, largestDigest) : defaultDigestSize);
    return compiled;
}

Json compileThrottle(YamlNode& throttle) {
    throttle.members({"period", "by"});
    return {{"period", spanOfNoise(throttle.required("period"))}, {"by", groupingOf(throttle)}};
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

Json compileRouteNode(YamlNode& route, const Compilation& compilation) {
    route.members({"event", "filter", "to", "message", "digest", "throttle"});
    Json compiled = Json::object();
    compileTrigger(route, compilation.known, compiled);

    YamlNode* digest = route.find("digest");
    Json channels;
    for (YamlNode* channel : route.required("to").items()) {
        channels.push(compilation.known.channelNamed(*channel));
        if (digest && compilation.compiled["channels"][channel->text()]["settings"].find("order_by"))
            channel->fail("a digest mixes keys, so it cannot go to " + channel->text() + ", which has order_by");
    }
    if (channels.isNull())
        route.required("to").fail("\"to\" needs at least one channel");
    compiled.set("to", std::move(channels));

    if (YamlNode* throttle = route.find("throttle")) {
        if (digest)
            throttle->fail("a route has a digest or a throttle, not both");
        compiled.set("noise", {{"throttle", compileThrottle(*throttle)}});
    }
    Json scope{{"event", eventShape()}};
    if (digest) {
        compiled.set("noise", {{"digest", compileDigest(*digest)}});
        scope.set("count", {});
        scope.set("events", {});
    }
    if (YamlNode* message = route.find("message")) {
        compiled.set("message", message->text());
        checkTemplate(*message, scope);
    }
    return compiled;
}

} // namespace signalbox
