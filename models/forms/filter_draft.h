#pragma once

#include "models/forms/definition_draft.h"

/// A filter as the rows of a form. Mistakes throw InvalidInput.
namespace signalbox::console {

/// One row of a filter form. `operation` is "is", "absent", an operator of the filter language, or "yaml" for entries
/// as in the file.
struct Condition {
    QString field = {};
    QString operation = {};
    /// For "is", several with commas between them.
    QString value = {};

    bool operator==(const Condition&) const = default;
};

/// `fields` is `event_definitions.fields`, whose types decide whether 007 is a string or a number.
Json filterOf(const QList<Condition>& conditions, const Json& fields);
/// The reverse, to fill a form.
QList<Condition> conditionsOf(const Json& filter);
/// What a payload has in one of `fields`, as it would be typed.
QString valueOfField(const Json& payload, const Json& field);

} // namespace signalbox::console
