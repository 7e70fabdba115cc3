#include "models/forms/definition_draft.h"

#include "models/common/wording.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/yaml/yaml_node.h"

#include <QStringList>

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

Json numberOrText(const QString& text) {
    const std::string plain = text.toStdString();
    return Json::isNumberText(plain) ? Json::number(plain) : Json(plain);
}

Json yamlIn(const std::string& name, const QString& text) try {
    return readYaml(text.toStdString()).toJson();
} catch (const LineError& error) {
    throw InvalidInput(name + ", line " + std::to_string(error.place.line) + ": " + error.what(), name);
}

bool isPlainValue(const Json& value) {
    const QString text = toQString(value.text());
    return !text.isEmpty() && !text.contains(',') && text == text.trimmed();
}

} // namespace

QStringList commaSeparated(const QString& text) {
    QStringList items;
    for (const QString& item : text.split(','))
        items.append(item.trimmed());
    items.removeAll(QString());
    return items;
}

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
            if (!bounds.isObject() || !entries.front().isObject() || bounds.find(entries.front().keys().front()))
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

QString messageAbout(const Json& payload) {
    QStringList parts;
    for (const auto& [key, value] : payload.members()) {
        if (parts.size() < 3 && !value.text().empty() && value.text().size() <= 80 &&
            key.find_first_of(". {}") == std::string::npos)
            parts.append(toQString(key + " {{event.payload." + key + "}}"));
    }
    return parts.isEmpty() ? QString() : "{{event.name}}: " + parts.join(", ");
}

Json settingValueOf(const SettingDescription& setting, const QString& text) {
    using Type = SettingDescription::Type;
    if (setting.type == Type::Boolean)
        return text == "true";
    if (setting.type == Type::Structure)
        return yamlIn(setting.name, text);
    if (setting.type == Type::Number)
        return numberOrText(text);
    if (setting.type == Type::List) {
        Json list = Json::array();
        for (const QString& item : commaSeparated(text))
            list.push(item.toStdString());
        return list;
    }
    if (setting.type != Type::Map)
        return text.toStdString();
    Json map = Json::object();
    for (const QString& pair : text.split(';', Qt::SkipEmptyParts)) {
        if (!pair.contains(':'))
            throw InvalidInput(setting.name + " takes pairs such as \"name: value; other: value\"", setting.name);
        map.set(pair.section(':', 0, 0).trimmed().toStdString(), pair.section(':', 1).trimmed().toStdString());
    }
    return map;
}

QString settingTextOf(const Json& value) {
    QStringList parts;
    for (const Json& item : value.items())
        parts.append(settingTextOf(item));
    for (const Json::Member& member : value.members())
        parts.append(toQString(member.key) + ": " + settingTextOf(member.value));
    return parts.isEmpty() ? toQString(value.text()) : parts.join(value.isArray() ? ", " : "; ");
}

Json narrowedToFields(const Json& event, const std::vector<std::string>& aliases) {
    Json narrowed{{"schema", Json::object()}};
    for (const std::string& alias : aliases) {
        const Json& path = event["filterable"][alias];
        const Json* whole = &event["schema"];
        Json* kept = &narrowed.member("schema");
        for (std::string key : path.isArray() ? fromJson<std::vector<std::string>>(path) : splitAt(path.text(), '.')) {
            int lists = 0;
            for (; key.ends_with("[]") && !(*whole)["properties"].find(key); ++lists)
                key.resize(key.size() - 2);
            whole = &(*whole)["properties"][key];
            kept = &kept->member("properties").member(key);
            for (; lists > 0; --lists) {
                whole = &(*whole)["items"];
                kept = &kept->member("items");
            }
        }
        *kept = *whole;
        narrowed.member("filterable").set(alias, path);
    }
    return narrowed;
}

void putEntry(Json& document, DefinitionKind kind, const QString& name, Json entry, bool replace) {
    const std::string section = nameOf(kind) + 's';
    const std::string key = name.trimmed().toStdString();
    if (key.empty())
        throw InvalidInput("it needs a name");
    Json entries = document[section];
    if (!replace && entries.find(key))
        throw InvalidInput("one of the " + section + " is called " + inQuotes(key) + " already");
    entries.set(key, std::move(entry));
    document.set(section, entries);
}

void removeEntry(Json& document, DefinitionKind kind, const QString& name) {
    const std::string section = nameOf(kind) + 's';
    Json entries = document[section];
    entries.erase(name.toStdString());
    if (entries.members().empty())
        document.erase(section);
    else
        document.set(section, entries);
}

} // namespace signalbox::console
