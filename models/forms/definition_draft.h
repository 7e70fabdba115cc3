#pragma once

#include "signalbox/channels/channel_settings.h"
#include "signalbox/oversight/queries/statuses.h"

#include <QStringList>

/// Turns what the user entered in a form into entries of the definitions file. Mistakes throw InvalidInput.
namespace signalbox::console {

/// A template that names an event and shows the first values of such a payload.
QString messageAbout(const Json& payload);
QStringList commaSeparated(const QString& text);
/// `name` is that of the field that it was typed into.
Json yamlIn(const std::string& name, const QString& text);

Json settingValueOf(const SettingDescription& setting, const QString& text);
/// The reverse, to fill a form.
QString settingTextOf(const Json& value);

/// An event's definition with only these of its filterable fields, and a schema that asks for nothing else.
Json narrowedToFields(const Json& event, const std::vector<std::string>& aliases);

/// Adds an entry to its section. Unless `replace` is set, the name must be free.
void putEntry(Json& document, DefinitionKind kind, const QString& name, Json entry, bool replace = false);
void removeEntry(Json& document, DefinitionKind kind, const QString& name);

} // namespace signalbox::console
