#include "signalbox/channels/setting_checks.h"
#include "signalbox/core/hashes.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/sources/source_kind.h"

#include <algorithm>

namespace signalbox {
namespace {

constexpr std::size_t mostSplitItems = 10'000;

void requireChoice(const std::string& name, const std::string& value, const std::vector<std::string>& choices) {
    if (std::ranges::count(choices, value) == 0)
        throw InvalidInput(name + " cannot be " + inQuotes(value) + suggestion(value, choices), "auth");
}

/// Stored as a map with `header`, and `hmac` or `scheme`.
Json compileAuth(const Json& auth) {
    if (auth.isString()) {
        requireChoice("auth", auth.text(), {"bearer", "basic"});
        return {{"header", "Authorization"}, {"scheme", auth.text()}};
    }
    if (!auth.isObject())
        throw InvalidInput(
            "a custom source needs \"auth\": bearer, basic, {header: NAME} or {hmac: sha256, header: NAME}", "auth");
    try {
        Json compiled = mapWithDefaults("auth", auth, {{"header", {}}, {"hmac", ""}, {"encoding", ""}, {"prefix", ""}});
        if (hasPlaceholder(compiled) || compiled.dump().find("${") != std::string::npos)
            throw InvalidInput("auth is taken as it stands: the secret goes in \"secret\"");
        if (compiled.find("hmac")) {
            requireChoice("hmac", compiled["hmac"].text(), {"sha1", "sha256", "sha512"});
            if (!compiled.find("encoding"))
                compiled.set("encoding", "hex");
            requireChoice("encoding", compiled["encoding"].text(), {"hex", "base64"});
        } else if (compiled.find("encoding")) {
            throw InvalidInput("encoding would be ignored without hmac");
        }
        return compiled;
    } catch (const InvalidInput& error) {
        throw InvalidInput(error.what(), "auth");
    }
}

void checkSourceTemplate(const std::string& key, const Json& written, const Json& settings) {
    const std::string& source = written[key].text();
    if (source.empty() || source.find("${env:") != std::string::npos || source.find("${file:") != std::string::npos)
        throw InvalidInput(key + " is a text with placeholders and no secret, such as \"{{body.type}}\"", key);
    if (key == "dedupe_key" && !hasPlaceholder(source))
        throw InvalidInput("dedupe_key needs a placeholder, or every delivery would repeat the first", key);
    std::vector<std::string> seen{"headers", "body"};
    if (written.find("split"))
        seen.emplace_back("item");
    const std::vector<std::string> paths = templatePaths(source);
    for (const std::string& path : paths) {
        const std::string first = splitPath(path).front();
        if (std::ranges::count(seen, first) == 0)
            throw InvalidInput("there is no " + inQuotes(first) + " for " + inQuotes(path) + suggestion(first, seen),
                               key);
        if (first == "headers" && path != lowerCase(path))
            throw InvalidInput("a header is named in lower case here: {{" + lowerCase(path) + "}}", key);
        if (path == "headers." + lowerCase(settings["auth"]["header"].text()))
            throw InvalidInput("{{" + path + "}} holds the credentials, which are never stored", key);
    }
    if (key == "dedupe_key" && written.find("split") &&
        std::ranges::none_of(paths, [](const std::string& path) { return path.starts_with("item"); }))
        throw InvalidInput("with split, dedupe_key needs a part of {{item}}, or each item would repeat the first", key);
}

void compileCustom(const Json& written, Json& settings) {
    settings.set("auth", compileAuth(written["auth"]));
    if (const Json* split = written.find("split")) {
        if (split->text().empty() || hasPlaceholder(*split))
            throw InvalidInput("split is the path of a list in the body, such as alerts, or . if the body is one",
                               "split");
        settings.set("split", split->text());
    }
    for (const char* key : {"event", "dedupe_key"}) {
        if (!written.find(key))
            continue;
        try {
            checkSourceTemplate(key, written, settings);
        } catch (const InvalidInput& error) {
            throw InvalidInput(error.what(), key);
        }
        settings.set(key, written[key].text());
    }
}

SignedRequest customSigning(const http::Request& request, const Json& settings) {
    const Json& auth = settings["auth"];
    const std::string& scheme = auth["scheme"].text();
    std::string shown = credentialHeader(request, auth["header"].text());
    if (!scheme.empty()) {
        if (!lowerCase(shown).starts_with(scheme + ' '))
            throw http::Refusal(401, "this source takes " + scheme + " authentication");
        shown.erase(0, shown.find_first_not_of(' ', scheme.size()));
        return {{scheme == "basic" ? fromBase64(shown).value_or("") : shown},
                [](const std::string& secret) { return secret; }};
    }
    const bool isHex = auth["encoding"].text() == "hex";
    const auto asCompared = [isHex](const std::string& text) { return isHex ? lowerCase(text) : text; };
    return {{asCompared(shown)}, [&, isHex, asCompared](const std::string& secret) {
                if (!auth.find("hmac"))
                    return auth["prefix"].text() + secret;
                const std::string digest = hmac(auth["hmac"].text(), secret, request.body);
                return asCompared(auth["prefix"].text()) + (isHex ? toHex(digest) : toBase64(digest));
            }};
}

// Many clients call JSON a form, as curl does unless it is told otherwise.
std::string customJson(const http::Request& request) {
    const bool isForm = request.mediaType() == "application/x-www-form-urlencoded" &&
                        request.body.find_first_of("{[") != request.body.find_first_not_of(" \t\r\n");
    return isForm ? http::formAsJson(request.body) : request.body;
}

SourceEvent eventFrom(const Json& scope, const Json& settings, Json payload) {
    const auto filled = [&](const std::string& key) {
        try {
            std::string text = renderText(settings[key].text(), scope);
            if (text.empty())
                throw InvalidInput(settings[key].text() + " is empty");
            return text;
        } catch (const InvalidInput& error) {
            throw InvalidInput("it has no " + std::string(key == "event" ? "name: " : "dedupe key: ") + error.what());
        }
    };
    return {settings.find("event") ? filled("event") : defaultEventType,
            settings.find("dedupe_key") ? std::optional(filled("dedupe_key")) : std::nullopt, std::move(payload)};
}

std::vector<SourceEvent> customEvents(SourceDelivery delivery) {
    Json scope;
    Json& headers = scope.set("headers", Json::object());
    for (const auto& [name, value] : delivery.request.headers)
        headers.set(name, value);
    scope.set("item", {});
    const Json& body = scope.set("body", std::move(delivery.body));
    const std::string& split = delivery.settings["split"].text();
    if (split.empty())
        return {eventFrom(scope, delivery.settings, body)};

    const Json* list = split == "." ? &body : valueAtPath(body, split);
    if (!list || !list->isArray())
        throw InvalidInput("the body has no list at " + inQuotes(split) + " to split");
    if (list->items().size() > mostSplitItems)
        throw TooLarge("the body has too many items to split: the limit is 10,000");
    std::vector<SourceEvent> events;
    for (const Json& item : list->items()) {
        scope.set("item", item);
        try {
            events.push_back(eventFrom(scope, delivery.settings, item));
        } catch (const InvalidInput& error) {
            throw InvalidInput("at item " + std::to_string(events.size()) + ": " + error.what());
        }
    }
    return events;
}

std::vector<std::string> customHeaders(const Json& settings) {
    constexpr std::string_view prefix = "headers.";
    std::vector<std::string> names;
    for (const std::string& path : templatePaths(settings["event"].text() + ' ' + settings["dedupe_key"].text())) {
        if (path.starts_with(prefix))
            names.push_back(path.substr(prefix.size()));
    }
    return names;
}

} // namespace

SourceKind makeCustomSource() {
    return {"custom",
            "Any sender, by its authentication and where it puts a name and an id.",
            customSigning,
            customEvents,
            customHeaders,
            customJson,
            {"auth", "event", "dedupe_key", "split"},
            compileCustom};
}

} // namespace signalbox
