#include "signalbox/core/path.h"
#include "signalbox/core/text.h"
#include "signalbox/definitions/compilation.h"
#include "signalbox/definitions/event_definition.h"
#include "signalbox/events/payload_schema.h"

#include <algorithm>
#include <utility>

namespace signalbox {
namespace {

/// Where a schema says string, `007` and `true` are text. So are `required: [404]` and `type: null`.
void readSchemaTextAsText(YamlNode& schema) {
    bool onlyText = false;
    if (YamlNode* type = schema.find("type"); type && !type->value.isObject()) {
        onlyText = true;
        for (YamlNode* name : type->items()) {
            if (name->value.isNull())
                name->value = "null";
            onlyText = onlyText && (name->value == Json("string") || name->value == Json("null"));
        }
    }
    for (YamlNode& child : schema.children) {
        const std::string& key = child.key;
        const bool holdsValues = key == "enum" || key == "const" || key == "default" || key == "examples";
        if (key == "properties" || key == "patternProperties" || key == "definitions" || key == "$defs") {
            std::ranges::for_each(child.children, readSchemaTextAsText);
        } else if (holdsValues ? onlyText
                               : key == "pattern" || key == "title" || (key == "required" && child.value.isArray())) {
            for (YamlNode* item : child.items())
                item->preferText();
        } else if (!holdsValues) {
            readSchemaTextAsText(child);
        }
    }
}

std::vector<FilterableField> filterableFields(YamlNode& filterable) {
    std::vector<FilterableField> fields;
    if (!filterable.value.isObject()) {
        for (YamlNode* name : filterable.items())
            fields.emplace_back(name->text().c_str());
        return fields;
    }
    for (YamlNode& field : filterable.members()) {
        // As a list, a path can hold keys that have dots in them.
        std::vector<std::string> path;
        for (YamlNode* key : field.items())
            path.push_back(key->text());
        if (path.empty())
            field.fail("the path of " + inQuotes(field.key) + " is empty");
        fields.emplace_back(field.key, field.value.isArray() ? path : splitPath(path.front()));
    }
    return fields;
}

void complainOfTheRest(YamlNode& event, EventDefinition definition) {
    const auto checkSchema = [](const Json& schema) {
        [[maybe_unused]] const PayloadSchema checked(schema);
        return schema;
    };
    if (!definition.schema.isNull() && !event.required("schema").checkedBy(checkSchema))
        return;
    definition.about.clear();
    for (const FilterableField& field : std::exchange(definition.filterable, {})) {
        try {
            definition.filterable = {field};
            compileEvent(definition);
        } catch (const InvalidInput& error) {
            event.at(error.field()).complain(error.what());
        }
    }
}

} // namespace

Json compileEventNode(YamlNode& event) {
    event.members({"schema", "filterable", "about", "dedupe_window", "retention"});
    if (event.key.find('*') != std::string::npos)
        event.complain("an event is defined under its own name: a * is for routes and workflows");
    checkName(event, "event", event.key);
    EventDefinition definition{event.key};
    if (YamlNode* schema = event.find("schema")) {
        readSchemaTextAsText(*schema);
        definition.schema = schema->toJson();
    }
    if (YamlNode* filterable = event.find("filterable"))
        definition.filterable = filterableFields(*filterable);
    if (YamlNode* about = event.find("about")) {
        for (YamlNode& kind : about->members())
            definition.about[kind.key] = kind.text();
    }
    if (YamlNode* window = event.find("dedupe_window")) {
        definition.dedupeWindow = window->duration();
        if (definition.dedupeWindow < std::chrono::days(1))
            window->warn("a dedupe key is released by the daily maintenance, so it may be held up to a day longer than "
                         "this. To send at most one per period, give the route a throttle");
    }
    if (YamlNode* retention = event.find("retention"))
        definition.retention = retention->duration();
    try {
        return compileEvent(definition);
    } catch (const InvalidInput& first) {
        event.at(first.field()).complain(first.what());
        complainOfTheRest(event, definition);
        return Json::object();
    }
}

} // namespace signalbox
