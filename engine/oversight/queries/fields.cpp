#include "signalbox/oversight/queries/fields.h"

#include "signalbox/core/path.h"
#include "signalbox/core/spelling.h"
#include "signalbox/events/schema/schema_parts.h"
#include "signalbox/oversight/queries/where.h"

#include <algorithm>

namespace signalbox {
namespace {

constexpr std::size_t mostFields = 5000;
constexpr std::size_t mostValues = 30;

/// With [] for an element's number, and without a needless "payload.".
std::string asCatalogued(const std::string& field) {
    std::string usual;
    const std::vector<std::string> keys = splitPath(field);
    for (const std::string& key : keys) {
        const bool isFirst = &key == keys.data();
        const bool isList = key.ends_with("[]");
        if (!isFirst && std::ranges::all_of(key, [](unsigned char letter) { return std::isdigit(letter); }))
            usual += "[]";
        else if (isFirst && keys.size() > 1 && (key == "payload" || key == "metadata" || key == "reply"))
            usual = key == "payload" ? "" : key;
        else
            usual = fieldBelow(usual, isList ? key.substr(0, key.size() - 2) : key) + (isList ? "[]" : "");
    }
    return usual;
}

} // namespace

std::string fieldBelow(const std::string& parent, const std::string& key) {
    const bool needsQuotes = key.empty() || key.find_first_of(". \t=<>!(),'&|*") != std::string::npos;
    const std::string own = needsQuotes ? '"' + key + '"' : key;
    if (parent.empty())
        return key == "payload" || key == "metadata" || key == "reply" ? "payload." + own : own;
    return parent + '.' + own;
}

void forEachField(const Json& value, const std::string& field,
                  const std::function<void(const std::string&, const Json&)>& visit) {
    if (!field.empty())
        visit(field, value);
    for (const auto& [key, member] : value.members())
        forEachField(member, fieldBelow(field, key), visit);
    for (const Json& item : value.items())
        forEachField(item, field + "[]", visit);
}

KnownFields::KnownFields(Reader& reader, const std::optional<std::string>& eventName) {
    const auto addValue = [this](const std::string& field, const Json& value) { add(field, value); };
    for (const DefinedFieldsRow& event : readRows(reader, DefinedFieldsQuery{eventName})) {
        const Json schema = event.schema.parsed();
        const Json aliases = event.aliases.parsed();
        addSchema(schema, schema, {}, 0);
        for (const auto& [alias, keys] : aliases.members())
            m_aliases[alias][event.name] = keys;
    }
    for (const SampleRow& sample : readRows(reader, SamplesQuery{eventName})) {
        const Json scope = sample.scope.parsed();
        for (const auto& [source, value] : scope.members()) {
            for (const auto& [key, member] : value.members())
                forEachField(member, fieldBelow(source == "payload" ? "" : source, key), addValue);
        }
    }
}

void KnownFields::addSchema(const Json& root, const Json& schema, const std::string& field, int depth) {
    if (depth > 6 || m_values.size() >= mostFields)
        return;
    if (!field.empty())
        m_values[field];
    for (const Json* part : partsBelow(root, {&root}, [&](const Json&) { return &schema; })) {
        for (const Json& value : (*part)["enum"].items())
            add(field, value);
        for (const auto& [key, property] : (*part)["properties"].members())
            addSchema(root, property, fieldBelow(field, key), depth + 1);
        if ((*part)["items"].isObject())
            addSchema(root, (*part)["items"], field + "[]", depth + 1);
    }
}

void KnownFields::add(const std::string& field, const Json& value) {
    if (m_values.size() >= mostFields && !m_values.contains(field))
        return;
    std::set<std::string>& values = m_values[field];
    if (!value.isObject() && !value.isArray() && value.text().size() <= 80 && values.size() < mostValues)
        values.insert(where::written(value));
}

bool KnownFields::has(const std::string& field) const {
    return field == "*" || field.ends_with(".*") || m_aliases.contains(field) || m_values.contains(field) ||
           m_values.contains(asCatalogued(field));
}

std::vector<std::string> KnownFields::all() const {
    std::set<std::string> fields;
    for (const auto& entry : m_values)
        fields.insert(entry.first);
    for (const auto& entry : m_aliases)
        fields.insert(entry.first);
    return {fields.begin(), fields.end()};
}

std::vector<std::string> KnownFields::valuesOf(const std::string& field) const {
    std::set<std::string> paths{field};
    for (const auto& [event, keys] : meaningsOf(field)) {
        std::string path;
        for (const Json& key : keys.items())
            path = key.isNull() ? path + "[]" : fieldBelow(path, key.text());
        paths.insert(path);
    }
    std::set<std::string> values;
    for (const std::string& path : paths) {
        if (const auto found = m_values.find(path); found != m_values.end())
            values.insert(found->second.begin(), found->second.end());
    }
    return {values.begin(), values.end()};
}

std::string KnownFields::suggestionFor(const std::string& field) const {
    const std::vector<std::string> fields = all();
    // The commonest mistakes are to leave out the way to a field, its [] or its quotes.
    const auto bare = [](std::string text) {
        std::erase_if(text, [](char letter) { return letter == '[' || letter == ']' || letter == '"'; });
        return '.' + lowerCase(text);
    };
    const auto within =
        std::ranges::find_if(fields, [&](const std::string& each) { return bare(each).ends_with(bare(field)); });
    const auto closest = within != fields.end() ? *within : closestName(field, fields);
    return closest ? "; did you mean " + *closest + '?' : "";
}

std::map<std::string, Json> KnownFields::meaningsOf(const std::string& field) const {
    const auto found = m_aliases.find(field);
    return found == m_aliases.end() ? std::map<std::string, Json>() : found->second;
}

} // namespace signalbox
