#include "models/forms/filter_draft.h"

#include "models/common/wording.h"
#include "signalbox/yaml/yaml_node.h"

#include <algorithm>

namespace signalbox::console {
namespace {

Json typedValue(const std::string& field, const Json& types, const QString& typed) {
    const auto allows = [&](const char* type) { return std::ranges::count(types.items(), Json(type)) > 0; };
    const std::string text = typed.trimmed().toStdString();
    if (text.empty())
        throw InvalidInput("the condition on " + field + " needs a value");
    if ((allows("number") || allows("integer")) && Json::isNumberText(text))
        return Json::number(text);
    if (allows("boolean") && (text == "true" || text == "false"))
        return text == "true";
    if (allows("null") && text == "null")
        return {};
    if (!allows("string"))
        throw InvalidInput(field + " is a " + (allows("boolean") ? "boolean" : "number") + ", and " + inQuotes(text) +
                           " is not");
    return text;
}

bool isPlainValue(const Json& value) {
    const QString text = toQString(value.text());
    return !text.isEmpty() && !text.contains(',') && text == text.trimmed();
}

} // namespace

Json filterOf(const QList<Condition>& conditions, const Json& fields) {
    Json filter;
    for (const Condition& condition : conditions) {
        const std::string field = condition.field.toStdString();
        const std::string operation = condition.operation.toStdString();
        const Json& types = fields[field]["types"];
        std::vector<Json> entries;
        if (types.isNull())
            throw InvalidInput(inQuotes(field) + " is not a filterable field of this event");
        if (operation == "yaml") {
            const Json written = yamlIn(field, condition.value);
            entries = written.isArray() ? written.items() : std::vector<Json>(1, written);
            if (entries.empty())
                throw InvalidInput("the condition on " + field + " needs a value");
        } else if (operation == "is") {
            const QStringList values = commaSeparated(condition.value);
            for (const QString& value : values.isEmpty() ? QStringList{{}} : values)
                entries.push_back(typedValue(field, types, value));
        } else if (operation == "exists" || operation == "absent") {
            entries.push_back(Json{{"exists", operation == "exists"}});
        } else {
            entries.push_back(Json{{operation, typedValue(field, types, condition.value)}});
        }
        // A field's entries are alternatives. Two operators only hold together inside one entry, as a range.
        if (const Json* earlier = filter.find(field)) {
            const Json& bounds = earlier->items().front();
            const auto isRepeated = [&](const std::string& key) { return bounds.find(key) != nullptr; };
            if (earlier->items().size() > 1 || entries.size() > 1 || !bounds.isObject() ||
                !entries.front().isObject() || std::ranges::any_of(entries.front().keys(), isRepeated))
                throw InvalidInput("two conditions on " + field + " cannot be joined: use one with several values");
            for (const Json::Member& bound : bounds.members())
                entries.front().set(bound.key, bound.value);
        }
        filter.set(field, Json::array(entries));
    }
    return filter;
}

QList<Condition> conditionsOf(const Json& filter) {
    QList<Condition> conditions;
    for (const auto& [name, written] : filter.members()) {
        const QString field = toQString(name);
        const std::vector<Json> entries = written.isArray() ? written.items() : std::vector<Json>(1, written);
        const std::vector<Json::Member>& bounds = entries.at(0).members();
        if (std::ranges::all_of(entries, isPlainValue)) {
            conditions.append({field, "is", settingTextOf(written)});
        } else if (entries.size() > 1 || bounds.empty() ||
                   !std::ranges::all_of(bounds, isPlainValue, &Json::Member::value)) {
            conditions.append({field, "yaml", toQString(writeYamlLine(written))});
        } else {
            for (const auto& [operation, operand] : bounds)
                conditions.append(operation == "exists"
                                      ? Condition{field, operand == Json(true) ? "exists" : "absent"}
                                      : Condition{field, toQString(operation), toQString(operand.text())});
        }
    }
    return conditions;
}

QString valueOfField(const Json& payload, const Json& field) {
    const Json* value = &payload;
    for (const Json& key : field["path"].items())
        value = key.isNull() && !value->items().empty() ? value->items().data() : &(*value)[key.text()];
    return isPlainValue(*value) ? toQString(value->text()) : QString();
}

} // namespace signalbox::console
