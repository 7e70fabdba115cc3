#include "ui/dialogs/emit_dialog.h"

#include "models/forms/payload_draft.h"
#include "signalbox/events/client.h"
#include "signalbox/oversight/queries/definitions.h"
#include "signalbox/oversight/queries/events.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/widgets/json_highlighter.h"

#include <QPlainTextEdit>

namespace signalbox::console {

namespace {

class EmitDialog : public ActionDialog {
public:
    EmitDialog(const Shell& shell, QWidget* parent, const QString& name)
        : ActionDialog(shell, parent, "Emit an event", "It is routed like any other, and may send messages.", "Emit"),
          m_name(addField("Event", makeComboBox("Event name"))),
          m_payload(addField("Payload", makeJsonEdit("Payload"))), m_problems(addField({}, paragraph({}, "error"))),
          m_key(addField("Dedupe key", makeLineEdit("Dedupe key", "Optional: a repeat of it stores nothing"))),
          m_loader(shell.session.reads()) {
        m_name->setEditable(true);
        m_name->setInsertPolicy(QComboBox::NoInsert);
        m_name->lineEdit()->setPlaceholderText("invoice.paid");
        m_payload->setFixedHeight(220);
        m_problems->setAccessibleName("Problems");
        m_problems->setAlignment(Qt::AlignTop);
        m_problems->setFixedHeight(52);

        connect(m_name, &QComboBox::editTextChanged, this, &EmitDialog::takeName);
        connect(m_payload, &QPlainTextEdit::textChanged, this, &EmitDialog::check);
        connect(&m_checker, &Job::failed, m_problems, &QLabel::setText);
        setReady([this] { return m_isValid && !eventName().isEmpty(); });
        onConfirm([this] { return work(); });
        m_name->setEditText(name);
        takeName();
        m_loader.loadRows(EventDefinitionsQuery{}, [this](const auto& definitions) { offer(definitions); });
    }

private:
    QString eventName() const { return m_name->currentText().trimmed(); }

    void offer(const std::vector<EventDefinitionRow>& definitions) {
        const QString typed = eventName();
        for (const EventDefinitionRow& definition : definitions) {
            m_schemas.insert(toQString(definition.name), definition.schema.parsed());
            if (definition.origin != Origin::Engine)
                m_name->addItem(toQString(definition.name));
        }
        if (!typed.isEmpty())
            m_name->setEditText(typed);
        takeName();
    }

    // What the user has typed is never replaced.
    void takeName() {
        if (m_payload->toPlainText() == m_skeleton) {
            m_skeleton = toQString(skeletonOf(m_schemas.value(eventName())).dump(2));
            m_payload->setPlainText(m_skeleton);
        }
        check();
    }

    void check() {
        m_checker.start([text = m_payload->toPlainText(),
                         schema = m_schemas.value(eventName())](Progress&) { return problemsOfDraft(text, schema); },
                        [this](const QList<DraftProblem>& problems) { mark(problems); });
    }

    void mark(const QList<DraftProblem>& problems) {
        QList<QTextEdit::ExtraSelection> marks;
        QStringList messages;
        const int end = m_payload->document()->characterCount() - 1;
        for (const DraftProblem& problem : problems.mid(0, 50)) {
            QTextEdit::ExtraSelection& marked = marks.emplace_back();
            marked.cursor = QTextCursor(m_payload->document());
            marked.cursor.setPosition(std::min(static_cast<int>(problem.start), end));
            marked.cursor.setPosition(std::min(static_cast<int>(problem.start + problem.length), end),
                                      QTextCursor::KeepAnchor);
            marked.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            marked.format.setUnderlineColor(theme::colours().bad);
            marked.format.setBackground(theme::tintOf(Tone::Bad));
            messages.append(breakable(shortened(problem.message, 160)));
        }
        m_payload->setExtraSelections(marks);
        m_problems->setText(QStringList(messages.mid(0, 3)).join('\n'));
        m_isValid = problems.isEmpty();
        updateButtons();
    }

    Work work() const {
        EmitOptions options;
        if (!m_key->text().isEmpty())
            options.dedupeKey = m_key->text().toStdString();
        // Pressing Emit again after a lost reply must not store it twice.
        options.id = m_id;
        return [name = eventName(), text = m_payload->toPlainText(), options](const Operator& actor, Progress&) {
            const Emitted emitted = Client(actor.forWriting())
                                        .emitEvent(name.toStdString(), Json::parsePayload(text.toStdString()), options);
            const std::string& id = emitted.id.text();
            if (emitted.repeated)
                return Report{"The key is remembered, so nothing was stored.",
                              Tone::Warning,
                              {{1, "earlier event " + id, linkTo(emitted.id)}}};
            return Report{"Emitted " + name.toStdString() + '.', Tone::Good, {{1, "event " + id, linkTo(emitted.id)}}};
        };
    }

    QComboBox* m_name;
    QPlainTextEdit* m_payload;
    QLabel* m_problems;
    QLineEdit* m_key;
    Loader m_loader;
    Job m_checker;
    QMap<QString, Json> m_schemas;
    QString m_skeleton;
    EventId m_id = EventId::generate();
    bool m_isValid = false;
};

} // namespace

void askToEmit(const Shell& shell, QWidget* parent, const QString& name) {
    (new EmitDialog(shell, parent, name))->open();
}

} // namespace signalbox::console
