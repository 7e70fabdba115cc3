#pragma once

#include "signalbox/channels/channel_settings.h"
#include "signalbox/queries/statuses.h"

#include <QList>
#include <QString>

/// Turns what the user entered in a form into entries of the definitions file. Mistakes throw InvalidInput.
namespace signalbox::console {

/// One row of a filter form. `operation` is "is", "absent" or an operator of the filter language.
struct Condition {
    QString field = {};
    QString operation = {};
    /// For "is", several with commas between them.
    QString value = {};
};

/// `fields` is `event_definitions.fields`, whose types decide whether 007 is a string or a number.
Json filterOf(const QList<Condition>& conditions, const Json& fields);

Json settingValueOf(const SettingDescription& setting, const QString& text);
/// The reverse, to fill a form.
QString settingTextOf(const Json& value);

/// An event definition whose schema and filterable fields follow from an example payload.
Json eventDefinitionOf(const Json& example);

/// Adds an entry to its section. Unless `replace` is set, the name must be free.
void putEntry(Json& document, DefinitionKind kind, const QString& name, Json entry, bool replace = false);
void removeEntry(Json& document, DefinitionKind kind, const QString& name);

} // namespace signalbox::console
