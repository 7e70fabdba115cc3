#include "signalbox/definitions/event_definition.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/path.h"
#include "signalbox/core/spelling.h"
#include "signalbox/core/text.h"
#include "signalbox/database/parameters.h"
#include "signalbox/events/payload_schema.h"
#include "signalbox/events/schema/schema_parts.h"

#include <algorithm>
#include <set>

namespace signalbox {
namespace {

struct LocatedField {
    /// Keys, and null for each element of a list.
    Json path = Json::array();
    SchemaParts parts;
};

LocatedField locate(const Json& root, const FilterableField& field) {
    LocatedField located;
    SchemaParts& parts = located.parts;
    parts = partsOf(root);
    const auto refuse = [&](const std::string& why) {
        throw InvalidInput("the filterable field " + inQuotes(field.alias) + " has no type: " + why,
                           "/filterable/" + field.alias);
    };
    for (std::string key : field.path) {
        const std::vector<std::string> known = propertiesOf(parts);
        int lists = 0;
        for (; key.ends_with("[]") && std::ranges::count(known, key) == 0; ++lists)
            key.resize(key.size() - 2);

        parts = partsBelow(root, parts, [&](const Json& part) { return part["properties"].find(key); });
        if (parts.empty())
            refuse("the schema has no property " + inQuotes(key) +
                   (key.find('.') == std::string::npos
                        ? suggestion(key, known)
                        : "; for a nested field write filterable as a map of alias to path"));
        located.path.push(key);
        for (; lists > 0; --lists) {
            parts = partsBelow(root, parts, [](const Json& part) { return part.find("items"); });
            if (parts.empty())
                refuse("in the schema, " + inQuotes(key) + " is no list with \"items\"");
            located.path.push({});
        }
    }
    return located;
}

Json typesOf(const SchemaParts& parts, const FilterableField& field) {
    const std::string pointer = "/filterable/" + field.alias;
    std::set<std::string> declared;
    std::set<std::string> listed;
    for (const Json* part : parts) {
        const Json& type = (*part)["type"];
        if (type.isString())
            declared.insert(type.text());
        for (const Json& one : type.items())
            declared.insert(one.text());
        if (const Json* only = part->find("const"))
            listed.emplace(only->typeName());
        for (const Json& value : (*part)["enum"].items())
            listed.emplace(value.typeName());
    }
    const std::set<std::string>& types = declared.empty() ? listed : declared;
    if (types.empty() || types.contains("object") || types.contains("array"))
        throw InvalidInput("the filterable field " + inQuotes(field.alias) +
                               " needs the type string, number, integer or boolean in the schema" +
                               (types.contains("array") ? "; for the elements of a list, end its path with []" : ""),
                           pointer);
    return Json::array({types.begin(), types.end()});
}

Json compileAbout(const EventDefinition& event) {
    if (event.about.size() > 16)
        throw TooLarge("an event is about at most 16 kinds of thing", "/about");
    Json about = Json::object();
    for (const auto& [kind, path] : event.about) {
        const auto isPlain = [](unsigned char letter) {
            return std::isalnum(letter) || letter == '_' || letter == '-';
        };
        if (kind.empty() || kind.size() > 64 || !std::ranges::all_of(kind, isPlain))
            throw InvalidInput("what an event is about is one word, such as order, not " + inQuotes(kind), "/about");
        const Json& keys = about.set(kind, keysOfField(path));
        if (std::ranges::count(keys.items(), Json("")) > 0 || path.find("{{") != std::string::npos ||
            path.starts_with("event.payload."))
            throw InvalidInput(inQuotes(kind) + " takes a path within the payload, such as customer.id, not " +
                                   inQuotes(path),
                               "/about/" + kind);
        // A mistyped path would leave every story empty and every erasure incomplete.
        const auto undeclared = undeclaredKey(event.schema, splitPath(path.substr(0, path.find("[]"))));
        if (undeclared && (undeclared->isExcluded || closestName(undeclared->key, undeclared->declared)))
            throw InvalidInput("the schema has no property " + inQuotes(undeclared->key) +
                                   suggestion(undeclared->key, undeclared->declared),
                               "/about/" + kind);
    }
    return about;
}

} // namespace

FilterableField::FilterableField(std::string alias, std::string_view dottedPath)
    : alias(std::move(alias)), path(splitPath(dottedPath)) {}

Json compileEvent(const EventDefinition& event) {
    Json compiled = Json::object();
    if (!event.schema.isNull()) {
        try {
            [[maybe_unused]] const PayloadSchema checked(event.schema);
        } catch (const InvalidInput& error) {
            throw InvalidInput(error.what(), "/schema" + error.field());
        }
        compiled.set("schema", event.schema);
    }
    if (event.dedupeWindow)
        compiled.set("dedupe_window", *toParameter(*event.dedupeWindow));
    if (event.retention)
        compiled.set("retention", *toParameter(*event.retention));

    if (!event.about.empty())
        compiled.set("about", compileAbout(event));

    if (event.filterable.size() > 64)
        throw TooLarge("an event has at most 64 filterable fields", "/filterable");
    Json& fields = compiled.set("fields", Json::object());
    for (const FilterableField& field : event.filterable) {
        if (fields.find(field.alias))
            throw InvalidInput("the filterable field " + inQuotes(field.alias) + " is listed twice", "/filterable");
        const LocatedField located = locate(event.schema, field);
        fields.set(field.alias, {{"path", located.path}, {"types", typesOf(located.parts, field)}});
    }
    return compiled;
}

} // namespace signalbox
