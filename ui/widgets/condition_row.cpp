#include "ui/widgets/condition_row.h"

#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"

namespace signalbox::console {

ConditionRow::ConditionRow(const Json& fields, Json example, const Condition& start)
    : m_example(std::move(example)), m_field(makeComboBox("Field")), m_operation(makeComboBox("Comparison")),
      m_value(makeLineEdit("Value")) {
    QBoxLayout* row = makeRow(this, 0, theme::tight);
    for (QWidget* part : QWidgetList{m_field, m_operation, m_value})
        row->addWidget(part, 1);
    setFocusProxy(m_field);
    connect(m_field, &QComboBox::activated, this, &ConditionRow::takeField);
    connect(m_operation, &QComboBox::currentIndexChanged, this, [this] {
        m_value->setEnabled(m_operation->currentData() != "exists" && m_operation->currentData() != "absent");
    });
    if (!start.field.isEmpty())
        m_field->addItem(start.field);
    setFields(fields);
    if (start.field.isEmpty()) {
        takeField();
        return;
    }
    offerOperations(start.operation);
    m_value->setText(start.value);
    m_value->setModified(true);
}

void ConditionRow::setFields(const Json& fields) {
    m_fields = fields;
    const QString chosen = m_field->currentText();
    m_field->clear();
    m_field->addItems(toQStrings(fields.keys()));
    if (!chosen.isEmpty() && m_field->findText(chosen) < 0)
        m_field->addItem(chosen);
    m_field->setCurrentIndex(std::max(m_field->findText(chosen), 0));
    offerOperations(m_operation->currentData().toString());
}

Condition ConditionRow::condition() const {
    return {m_field->currentText(), m_operation->currentData().toString(), m_value->text()};
}

void ConditionRow::takeField() {
    offerOperations(m_operation->currentData().toString());
    if (!m_value->isModified())
        m_value->setText(valueOfField(m_example, m_fields[m_field->currentText().toStdString()]));
}

void ConditionRow::offerOperations(const QString& chosen) {
    const QString types = settingTextOf(m_fields[m_field->currentText().toStdString()]["types"]);
    const bool isNumber = types.contains("number") || types.contains("integer");
    const QList<std::tuple<QString, QString, bool>> operations{{"is", "is one of", true},
                                                               {"not", "is not", true},
                                                               {"gte", "is at least", isNumber},
                                                               {"gt", "is over", isNumber},
                                                               {"lte", "is at most", isNumber},
                                                               {"lt", "is under", isNumber},
                                                               {"prefix", "starts with", types.contains("string")},
                                                               {"exists", "is present", true},
                                                               {"absent", "is absent", true},
                                                               {"yaml", "as in the file", true}};
    m_operation->clear();
    for (const auto& [operation, text, fits] : operations) {
        if (fits || operation == chosen)
            m_operation->addItem(text, operation);
    }
    m_operation->setCurrentIndex(std::max(m_operation->findData(chosen), 0));
    m_value->setPlaceholderText(types);
}

} // namespace signalbox::console
