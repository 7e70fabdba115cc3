#include "signalbox/tracing/otlp_settings.h"

#include "signalbox/channels/url.h"
#include "signalbox/core/log.h"
#include "signalbox/core/process_identity.h"
#include "signalbox/core/text.h"
#include "signalbox/http/message.h"

#include <boost/algorithm/string/trim.hpp>

#include <charconv>
#include <cmath>

namespace signalbox {
namespace {

std::string variable(const std::string& name) {
    const char* value = std::getenv(("OTEL_" + name).c_str());
    return boost::trim_copy(std::string(value ? value : ""));
}

/// The one for traces goes before the one for all signals.
std::string exporterVariable(const std::string& name) {
    const std::string own = variable("EXPORTER_OTLP_TRACES_" + name);
    return own.empty() ? variable("EXPORTER_OTLP_" + name) : own;
}

/// Of a list such as "a=1,b=two%20words". The text is not logged, as headers hold secrets.
Json pairsIn(const std::string& text, std::string_view what) try {
    Json pairs = Json::object();
    for (const std::string& pair : splitAt(text, ',')) {
        if (boost::trim_copy(pair).empty())
            continue;
        const std::size_t equals = pair.find('=');
        if (equals == std::string::npos)
            throw InvalidInput("an entry has no =");
        const std::string value = http::percentDecoded(boost::trim_copy(pair.substr(equals + 1)));
        if (storableText(value, std::string::npos) != value ||
            (pair + value).find_first_of("\r\n") != std::string::npos)
            throw InvalidInput("a value is not one line of text");
        pairs.set(boost::trim_copy(pair.substr(0, equals)), value);
    }
    return pairs;
} catch (const InvalidInput& mistake) {
    log::warn("{} is passed over: {}", what, mistake.what());
    return Json::object();
}

double numberIn(const std::string& text, std::string_view what, double most, double otherwise) {
    double number = -1;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size() &&
        number >= 0 && number <= most)
        return number;
    if (!text.empty())
        log::warn("{} is passed over: {} is no number from 0 to {}", what, inQuotes(text), most);
    return otherwise;
}

void readSampler(OtlpSettings& settings) {
    constexpr std::string_view prefix = "parentbased_";
    const std::string sampler = lowerCase(variable("TRACES_SAMPLER"));
    const std::string root = sampler.substr(sampler.starts_with(prefix) ? prefix.size() : 0);
    if (root == "always_on" || root == "always_off" || root == "traceidratio") {
        settings.followsParent = root != sampler;
        settings.ratio = root == "traceidratio"
                             ? numberIn(variable("TRACES_SAMPLER_ARG"), "OTEL_TRACES_SAMPLER_ARG", 1, 1)
                         : root == "always_on" ? 1
                                               : 0;
    } else if (!sampler.empty()) {
        log::warn("OTEL_TRACES_SAMPLER is passed over: {} is not always_on, always_off or traceidratio, nor one of "
                  "them after {}",
                  inQuotes(sampler), prefix);
    }
}

std::string endpoint() {
    if (std::string own = variable("EXPORTER_OTLP_TRACES_ENDPOINT"); !own.empty())
        return own;
    const std::string base = variable("EXPORTER_OTLP_ENDPOINT");
    return base.empty() ? "" : base + (base.ends_with('/') ? "v1/traces" : "/v1/traces");
}

} // namespace

std::optional<OtlpSettings> OtlpSettings::fromEnvironment() {
    OtlpSettings settings;
    Request& request = settings.request;
    request.url = endpoint();
    if (request.url.empty() || lowerCase(variable("SDK_DISABLED")) == "true" ||
        lowerCase(variable("TRACES_EXPORTER")) == "none")
        return std::nullopt;
    const std::optional<UrlParts> url = parseUrl(request.url);
    if (!url || !url->scheme.starts_with("http") || exporterVariable("PROTOCOL") == "grpc") {
        log::warn(
            "no spans are exported: Signalbox speaks OTLP over HTTP, so OTEL_EXPORTER_OTLP_ENDPOINT is a URL such as "
            "http://collector:4318, and the protocol is not grpc");
        return std::nullopt;
    }
    request.bypassProxy = url->isLoopback();
    request.urlIsSecret = true;
    const double timeout = numberIn(exporterVariable("TIMEOUT"), "OTEL_EXPORTER_OTLP_TIMEOUT", 3'600'000, 0);
    request.timeout = timeout > 0 ? Duration(std::llround(timeout)) : std::chrono::seconds(10);
    request.caFile = exporterVariable("CERTIFICATE");
    request.certificate = {exporterVariable("CLIENT_CERTIFICATE"), exporterVariable("CLIENT_KEY")};
    const Json headers = pairsIn(exporterVariable("HEADERS"), "OTEL_EXPORTER_OTLP_HEADERS");
    for (const auto& [name, value] : headers.members())
        request.headers.push_back(name + ": " + value.text());

    settings.resource = {{"service.name", "signalbox"}, {"service.version", version()}};
    const Json attributes = pairsIn(variable("RESOURCE_ATTRIBUTES"), "OTEL_RESOURCE_ATTRIBUTES");
    for (const auto& [name, value] : attributes.members())
        settings.resource.set(name, value);
    if (const std::string name = variable("SERVICE_NAME"); !name.empty())
        settings.resource.set("service.name", storableText(name));
    readSampler(settings);
    return settings;
}

} // namespace signalbox
