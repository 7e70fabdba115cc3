#include "ui/dialogs/route_dialog.h"

#include "models/actions/definitions_plan.h"
#include "models/forms/definition_draft.h"
#include "signalbox/queries/definitions.h"
#include "signalbox/queries/names.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/preview_field.h"

namespace signalbox::console {

namespace {

class ConditionRow : public QWidget {
public:
    explicit ConditionRow(Json fields)
        : m_fields(std::move(fields)), m_field(makeComboBox("Field")), m_operation(makeComboBox("Comparison")),
          m_value(makeLineEdit("Value", "DE, NO")) {
        QPushButton* remove = makeButton("×", "flat");
        remove->setAccessibleName("Remove the condition");
        QBoxLayout* row = makeRow(this, 0, theme::tight);
        for (QWidget* part : QWidgetList{m_field, m_operation, m_value, remove})
            row->addWidget(part);
        connect(remove, &QPushButton::clicked, this, &QObject::deleteLater);
        connect(m_field, &QComboBox::currentIndexChanged, this, &ConditionRow::offerOperations);
        connect(m_operation, &QComboBox::currentIndexChanged, this, [this] {
            m_value->setEnabled(m_operation->currentData() != "exists" && m_operation->currentData() != "absent");
        });
        for (const std::string& field : m_fields.keys())
            m_field->addItem(toQString(field));
    }

    Condition condition() const {
        return {m_field->currentText(), m_operation->currentData().toString(), m_value->text()};
    }

private:
    void offerOperations() {
        const QString types = settingTextOf(m_fields[m_field->currentText().toStdString()]["types"]);
        QList<std::pair<QString, QString>> operations{{"is", "is one of"}, {"not", "is not"}};
        if (types.contains("number") || types.contains("integer"))
            operations += {{"gte", "is at least"}, {"gt", "is over"}, {"lte", "is at most"}, {"lt", "is under"}};
        if (types.contains("string"))
            operations.emplace_back("prefix", "starts with");
        operations += {{"exists", "is present"}, {"absent", "is absent"}};
        m_operation->clear();
        for (const auto& operation : std::as_const(operations))
            m_operation->addItem(operation.second, operation.first);
        m_value->setPlaceholderText(types);
    }

    Json m_fields;
    QComboBox* m_field;
    QComboBox* m_operation;
    QLineEdit* m_value;
};

class RouteDialog : public ActionDialog {
public:
    RouteDialog(const Shell& shell, QWidget* parent)
        : ActionDialog(shell, parent, "Add a route", "From now on, each event that fits is sent to the channel.",
                       "Add route"),
          m_name(addField("Name", makeLineEdit("Name", "large-payments"))),
          m_event(addField("Event", makeComboBox("Event"))), m_conditions(addField("Only if", new QWidget)),
          m_add(makeButton("Add a condition")), m_channel(addField("Send to", makeComboBox("Channel"))),
          m_message(
              addField("Message", makeLineEdit("Message", "Optional: Invoice {{event.payload.invoiceId}} is paid"))),
          m_loader(shell.session.reads()) {
        makeColumn(m_conditions, 0, theme::tight)->addWidget(m_add, 0, Qt::AlignLeft);
        addPreviewField(
            *this,
            [this] {
                return [channel = m_channel->currentText().toStdString(),
                        message = m_message->text().toStdString()](const Database& database, const EventId& event) {
                    Trial trial = trialOn(database, channel, event);
                    trial.message = message.empty() ? std::nullopt : std::optional(message);
                    return trial;
                };
            },
            [this] { return eventName().endsWith('*') ? QString() : eventName(); });
        setTabOrder(m_event, m_add);
        m_event->setEditable(true);
        m_event->setInsertPolicy(QComboBox::NoInsert);
        m_channel->setPlaceholderText("There is no channel yet");
        connect(m_add, &QPushButton::clicked, this, &RouteDialog::addCondition);
        connect(m_event, &QComboBox::editTextChanged, this, &RouteDialog::takeEvent);
        connect(m_name, &QLineEdit::textChanged, this, &ActionDialog::updateButtons);
        setReady(
            [this] { return !m_name->text().trimmed().isEmpty() && !eventName().isEmpty() && m_channel->count() > 0; });
        onConfirm([this] { return work(); });
        m_loader.load(
            [](Reader& reader) {
                return std::pair(readRows(reader, EventDefinitionsQuery{}), readNames(reader, NameKind::OpenChannel));
            },
            [this](const auto& found) {
                QStringList events;
                for (const EventDefinitionRow& definition : found.first)
                    m_fields.insert(events.emplace_back(toQString(definition.name)), definition.fields.parsed());
                m_channel->addItems(toQStrings(found.second));
                m_channel->setCurrentIndex(0);
                m_event->addItems(events);
            });
    }

private:
    QString eventName() const { return m_event->currentText().trimmed(); }

    QList<ConditionRow*> conditionRows() const {
        QList<ConditionRow*> rows;
        for (QObject* child : m_conditions->children()) {
            if (auto* row = dynamic_cast<ConditionRow*>(child))
                rows.append(row);
        }
        return rows;
    }

    void takeEvent() {
        qDeleteAll(conditionRows());
        const bool filterable = !m_fields.value(eventName()).members().empty();
        m_add->setEnabled(filterable);
        m_add->setText(filterable ? "Add a condition" : "This event has no filterable fields");
        updateButtons();
    }

    void addCondition() {
        auto* row = new ConditionRow(m_fields.value(eventName()));
        auto* column = static_cast<QBoxLayout*>(m_conditions->layout());
        column->insertWidget(column->count() - 1, row);
        const QWidgetList parts = row->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        QWidget* previous = m_add->previousInFocusChain();
        while (!(previous->focusPolicy() & Qt::TabFocus))
            previous = previous->previousInFocusChain();
        for (QWidget* part : parts)
            setTabOrder(std::exchange(previous, part), part);
        row->show();
        parts.first()->setFocus();
    }

    Work work() const {
        QList<Condition> conditions;
        for (const ConditionRow* row : conditionRows())
            conditions.append(row->condition());
        Json route{{"event", eventName().toStdString()}};
        if (!conditions.isEmpty())
            route.set("filter", filterOf(conditions, m_fields.value(eventName())));
        route.set("to", Json::array({Json(m_channel->currentText().toStdString())}));
        if (!m_message->text().isEmpty())
            route.set("message", m_message->text().toStdString());
        return [route, name = m_name->text()](const Operator& actor, Progress&) {
            return DefinitionsPlan::ofEdit(
                       actor, [&](Json& document) { putEntry(document, DefinitionKind::Route, name, route); })
                .apply(actor);
        };
    }

    QLineEdit* m_name;
    QComboBox* m_event;
    QWidget* m_conditions;
    QPushButton* m_add;
    QComboBox* m_channel;
    QLineEdit* m_message;
    Loader m_loader;
    QMap<QString, Json> m_fields;
};

} // namespace

void askToAddRoute(const Shell& shell, QWidget* parent) {
    (new RouteDialog(shell, parent))->open();
}

} // namespace signalbox::console
