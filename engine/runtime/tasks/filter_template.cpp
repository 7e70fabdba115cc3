#include "signalbox/tasks/filter_template.h"

#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

namespace signalbox {
namespace {

Json renderEntries(const Json& filter, const Json& scope, bool isPrefix) {
    if (filter.isString()) {
        Json value = renderValue(filter, scope);
        if (value != filter &&
            (value.isNull() || value.isArray() || value.isObject() || (isPrefix && value == Json(""))))
            throw InvalidInput(filter.text() + " is " + storableText(value.dump(), 80) + ", which a filter cannot use");
        return value;
    }
    Json result = filter.isArray() ? Json::array() : filter;
    for (const Json& entry : filter.items())
        result.push(renderEntries(entry, scope, false));
    for (const auto& [key, value] : filter.members())
        result.set(key, renderEntries(value, scope, key == "prefix"));
    return result;
}

} // namespace

Json eventScope(Event event) {
    Json scope{{"id", event.id.text()}, {"name", event.name}};
    // Braces would copy them.
    scope.set("payload", std::move(event.payload));
    scope.set("metadata", std::move(event.metadata));
    scope.set("emitted_at", formatTimestamp(event.emittedAt));
    return scope;
}

Json scopeAtStart(const Context& context) {
    Json scope{{"execution", Json{{"id", context.executionId().text()}}}};
    if (auto event = context.event())
        scope.set("event", eventScope(std::move(*event)));
    else
        scope.set("event", {{"metadata", context.metadata()}}).set("payload", context.input());
    return scope;
}

Json renderFilter(const Json& filter, const Json& scope) {
    return renderEntries(filter, scope, false);
}

Json withoutPlaceholders(const Json& filter) {
    Json fixed = Json::object();
    for (const auto& [field, entries] : filter.members()) {
        std::vector<Json> kept = entries.isArray() ? entries.items() : std::vector<Json>(1, entries);
        if (std::erase_if(kept, hasPlaceholder) == 0 || !kept.empty())
            fixed.set(field, Json::array(std::move(kept)));
    }
    return fixed;
}

} // namespace signalbox
