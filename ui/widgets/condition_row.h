#pragma once

#include "models/forms/filter_draft.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace signalbox::console {

/// One condition of a filter: a field, a comparison and a value.
class ConditionRow : public QWidget {
public:
    /// `fields` is as `filterOf` takes it. `example` is a payload, whose value a field starts with.
    ConditionRow(const Json& fields, Json example, const Condition& start = {});

    /// What has been chosen and typed stays, also if the new fields lack it.
    void setFields(const Json& fields);
    Condition condition() const;

private:
    void offerOperations(const QString& chosen);
    void takeField();

    Json m_fields;
    Json m_example;
    QComboBox* m_field;
    QComboBox* m_operation;
    QLineEdit* m_value;
};

} // namespace signalbox::console
