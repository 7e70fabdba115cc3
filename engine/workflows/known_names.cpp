#include "signalbox/workflows/known_names.h"

#include "signalbox/core/text.h"

#include <algorithm>

namespace signalbox {
namespace {

void readEntriesAsText(YamlNode& entries) {
    if (entries.key != "exists" || !entries.value.isBoolean())
        entries.preferText();
    std::ranges::for_each(entries.children, readEntriesAsText);
}

} // namespace

Json KnownNames::filterFor(const std::string& event, YamlNode* filter) const {
    if (!filter)
        return Json::object();
    const std::vector<std::string> operators{"gt", "gte", "lt", "lte", "prefix", "not", "exists"};
    const Json& fields = events[event]["fields"];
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
    if (std::ranges::find(channels, name.text()) == channels.end())
        name.fail("unknown channel " + inQuotes(name.text()) +
                  (channels.empty() ? ": the file defines none" : suggestion(name.text(), channels)));
    return name.text();
}

} // namespace signalbox
