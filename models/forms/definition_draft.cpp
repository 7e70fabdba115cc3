#include "models/forms/definition_draft.h"

#include "models/common/wording.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/yaml/yaml_node.h"

#include <QStringList>

namespace signalbox::console {
namespace {

QStringList commaSeparated(const QString& text) {
    QStringList items;
    for (const QString& item : text.split(','))
        items.append(item.trimmed());
    items.removeAll(QString());
    return items;
}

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

Json schemaOfExample(const Json& value, const std::string& path, Json& filterable) {
    if (value.isNull())
        return Json::object();
    Json schema{{"type", value.typeName()}};
    if (value.isObject()) {
        Json properties = Json::object();
        for (const Json::Member& member : value.members())
            properties.set(member.key,
                           schemaOfExample(member.value, path + (path.empty() ? "" : ".") + member.key, filterable));
        schema.set("properties", properties);
    } else if (!value.isArray() && !path.empty()) {
        filterable.set(toQString(path).replace('.', '_').toStdString(), path);
    }
    return schema;
}

} // namespace

Json filterOf(const QList<Condition>& conditions, const Json& fields) {
    Json filter = Json::object();
    for (const Condition& condition : conditions) {
        const std::string field = condition.field.toStdString();
        const std::string operation = condition.operation.toStdString();
        const Json& types = fields[field]["types"];
        std::vector<Json> entries;
        if (operation == "is") {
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

Json settingValueOf(const SettingDescription& setting, const QString& text) {
    using Type = SettingDescription::Type;
    if (setting.type == Type::Boolean)
        return text == "true";
    if (setting.type == Type::Structure) {
        try {
            return readYaml(text.toStdString()).toJson();
        } catch (const LineError& error) {
            throw InvalidInput(setting.name + ", line " + std::to_string(error.line()) + ": " + error.what(),
                               setting.name);
        }
    }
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

Json eventDefinitionOf(const Json& example) {
    if (!example.isObject())
        throw InvalidInput("the example must be a JSON object");
    Json filterable = Json::object();
    Json definition{{"schema", schemaOfExample(example, {}, filterable)}};
    if (!filterable.members().empty())
        definition.set("filterable", filterable);
    return definition;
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
