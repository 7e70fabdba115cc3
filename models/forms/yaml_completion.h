#pragma once

#include "signalbox/core/json.h"

#include <QStringList>

namespace signalbox::console {

struct Completion {
    /// What has been typed of the word.
    QString typed;
    /// Those that begin with it, sorted.
    QStringList choices;
};

/// What may follow `before`, the text of a definitions file up to the cursor: a key, a value, the name of a channel, an
/// event or a field, or a placeholder's path. The names come from `document` and from `events`, which is
/// {name: {fields, schema}}.
Completion completionAfter(const QString& before, const Json& document, const Json& events);

} // namespace signalbox::console
