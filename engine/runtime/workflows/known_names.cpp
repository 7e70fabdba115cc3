#include "signalbox/workflows/known_names.h"

#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/workflows/check_filter.h"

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
        name.complain(inQuotes(name.key) + " takes one name as it stands, with no * and no placeholder");
    return name.text();
}

void checkName(const YamlNode& node, std::string_view kind, const std::string& name) {
    const bool isEvent = kind == "event";
    const auto isForbidden = [&](unsigned char letter) {
        return letter < 0x20 || letter == 0x7F || (!isEvent && (letter == ':' || letter == '/'));
    };
    if (name.empty() || name.size() > 200 || std::ranges::any_of(name, isForbidden))
        node.complain(inQuotes(name) + (isEvent ? " cannot name an " : " cannot name a ") + std::string(kind) +
                      ": a name has 1 to 200 bytes, and no " + (isEvent ? "" : R"(":", "/" or )") +
                      "control character");
    if (kind == "queue" && name == "internal")
        node.complain("the queue \"internal\" is the engine's own: choose another name");
}

std::vector<std::string> eventPatterns(YamlNode& event) {
    std::vector<std::string> patterns;
    for (YamlNode* item : event.items()) {
        const std::string& pattern = item->text();
        if (pattern.find('*') < pattern.size() - 1 || hasPlaceholder(item->value))
            item->complain(inQuotes(pattern) +
                           " would never match: an event is named as it is, or with a * at the end");
        if (pattern.find(", ") != std::string::npos)
            item->complain("write several events as a list: [" + pattern + ']');
        for (const std::string& earlier : patterns) {
            if (nameFits(earlier, pattern) || nameFits(pattern, earlier))
                item->complain(inQuotes(pattern) + " and " + inQuotes(earlier) + " take the same events: keep one");
        }
        checkName(*item, "event", pattern);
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
    const Json fields = fieldsOf(event);
    const bool mayHaveOthers =
        event.ends_with('*') || !events.find(event) ? isIncomplete : !events[event].find("fields");
    for (YamlNode& field : filter->members()) {
        const Json& types = fields[field.key]["types"];
        if (types.isNull()) {
            if (!mayHaveOthers)
                field.complain(
                    inQuotes(field.key) + " is not a filterable field of " + event +
                    (fields.members().empty() ? ": it declares none" : suggestion(field.key, fields.keys())));
            continue;
        }
        if (std::ranges::all_of(types.items(),
                                [](const Json& type) { return type == Json("string") || type == Json("null"); }))
            readEntriesAsText(field);
        checkFilterField(field, types);
    }
    return filter->toJson();
}

const std::string& KnownNames::channelNamed(YamlNode& name) const {
    if (!channels.find(name.text()) && !isIncomplete)
        name.complain(
            "unknown channel " + inQuotes(name.text()) +
            (channels.members().empty() ? ": the file defines none" : suggestion(name.text(), channels.keys())));
    return name.text();
}

} // namespace signalbox
