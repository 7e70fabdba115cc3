#include "signalbox/sources/source_kind.h"

#include "signalbox/core/text.h"

#define SIGNALBOX_SOURCE_KIND(make)                                                                                    \
    extern SourceKind make();                                                                                          \
    kinds.push_back(make())

namespace signalbox {

static std::vector<SourceKind> makeSourceKinds() {
    std::vector<SourceKind> kinds;
    SIGNALBOX_SOURCE_KIND(makeGithubSource);
    SIGNALBOX_SOURCE_KIND(makeStripeSource);
    SIGNALBOX_SOURCE_KIND(makeSlackSource);
    SIGNALBOX_SOURCE_KIND(makeStandardSource);
    SIGNALBOX_SOURCE_KIND(makeCustomSource);
    return kinds;
}

const std::vector<SourceKind>& sourceKinds() {
    static const auto kinds = makeSourceKinds();
    return kinds;
}

const SourceKind& sourceKindNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const SourceKind& kind : sourceKinds()) {
        if (names.emplace_back(kind.name) == name)
            return kind;
    }
    throw InvalidInput(name.empty() ? "a source needs a \"kind\": " + joined(names)
                                    : "unknown source kind " + inQuotes(name) + suggestion(name, names),
                       "kind");
}

std::string credentialHeader(const http::Request& request, const std::string& name) {
    try {
        return neededHeader(request, name);
    } catch (const InvalidInput& missing) {
        throw http::Refusal(401, missing.what());
    }
}

std::string neededHeader(const http::Request& request, const std::string& name) {
    std::string value = request.header(lowerCase(name)).value_or("");
    if (value.empty())
        throw InvalidInput("the header " + name + " is missing");
    return value;
}

std::string neededText(const Json& value, const std::string& name) {
    if (!value.isString() || value.text().empty())
        throw InvalidInput("the body has no \"" + name + '"');
    return value.text();
}

} // namespace signalbox
