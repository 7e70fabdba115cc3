#include "signalbox/workflows/known_names.h"

#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

#include <algorithm>
#include <set>

namespace signalbox {
namespace {

void readEntriesAsText(YamlNode& entries) {
    if (entries.key != "exists" || !entries.value.isBoolean())
        entries.preferText();
    std::ranges::for_each(entries.children, readEntriesAsText);
}

} // namespace

bool nameFits(std::string_view pattern, std::string_view name) {
    if (pattern == "*")
        return !name.starts_with("signalbox.");
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern;
}

const std::string& exactName(YamlNode& name) {
    if (name.text().find('*') != std::string::npos || hasPlaceholder(name.value))
        name.fail(inQuotes(name.key) + " takes one name as it stands, with no * and no placeholder");
    return name.text();
}

std::vector<std::string> eventPatterns(YamlNode& event) {
    std::vector<std::string> patterns;
    for (YamlNode* item : event.items()) {
        const std::string& pattern = item->text();
        if (pattern.find('*') < pattern.size() - 1 || hasPlaceholder(item->value))
            item->fail(inQuotes(pattern) + " would never match: an event is named as it is, or with a * at the end");
        if (pattern.find(", ") != std::string::npos)
            item->fail("write several events as a list: [" + pattern + ']');
        for (const std::string& earlier : patterns) {
            if (nameFits(earlier, pattern) || nameFits(pattern, earlier))
                item->fail(inQuotes(pattern) + " and " + inQuotes(earlier) + " take the same events: keep one");
        }
        patterns.push_back(pattern);
    }
    if (patterns.empty() || patterns.size() > 100)
        event.fail("\"event\" takes 1 to 100 names");
    return patterns;
}

Json KnownNames::fieldsOf(const std::string& event) const {
    if (!event.ends_with('*'))
        return events[event]["fields"];
    Json fields = Json::object();
    std::set<std::string> disputed;
    for (const auto& [name, definition] : events.members()) {
        for (const auto& [alias, field] : definition["fields"].members()) {
            if (!nameFits(event, name))
                break;
            if (fields.find(alias) && fields[alias] != field)
                disputed.insert(alias);
            fields.set(alias, field);
        }
    }
    for (const std::string& alias : disputed)
        fields.erase(alias);
    return fields;
}

Json KnownNames::filterFor(const std::string& event, YamlNode* filter) const {
    if (!filter)
        return Json::object();
    const std::vector<std::string> operators{"gt", "gte", "lt", "lte", "prefix", "not", "exists"};
    const Json fields = fieldsOf(event);
    for (YamlNode& field : filter->members()) {
        if (!fields.find(field.key))
            field.fail(inQuotes(field.key) + " is not a filterable field of " + event +
                       (fields.members().empty() ? ": it declares none" : suggestion(field.key, fields.keys())));
        for (YamlNode* entry : field.items()) {
            if (entry->value.isObject())
                entry->members(operators);
        }
        if (std::ranges::all_of(fields[field.key]["types"].items(),
                                [](const Json& type) { return type == Json("string") || type == Json("null"); }))
            readEntriesAsText(field);
    }
    return filter->toJson();
}

const std::string& KnownNames::channelNamed(YamlNode& name) const {
    if (!channels.find(name.text()))
        name.fail("unknown channel " + inQuotes(name.text()) +
                  (channels.members().empty() ? ": the file defines none" : suggestion(name.text(), channels.keys())));
    return name.text();
}

} // namespace signalbox
