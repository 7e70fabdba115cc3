#include "models/forms/definition_draft.h"

#include "models/common/wording.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/path.h"
#include "signalbox/core/text.h"
#include "signalbox/yaml/yaml_node.h"

#include <QStringList>

namespace signalbox::console {
namespace {

Json numberOrText(const QString& text) {
    const std::string plain = text.toStdString();
    return Json::isNumberText(plain) ? Json::number(plain) : Json(plain);
}

} // namespace

Json yamlIn(const std::string& name, const QString& text) try {
    return readYaml(text.toStdString()).toJson();
} catch (const LineError& error) {
    throw InvalidInput(name + ", line " + std::to_string(error.place.line) + ": " + error.what(), name);
}

QStringList commaSeparated(const QString& text) {
    QStringList items;
    for (const QString& item : text.split(','))
        items.append(item.trimmed());
    items.removeAll(QString());
    return items;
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
        for (std::string key : path.isArray() ? fromJson<std::vector<std::string>>(path) : splitPath(path.text())) {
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
