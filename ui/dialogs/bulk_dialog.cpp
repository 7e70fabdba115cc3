#include "ui/dialogs/bulk_dialog.h"

#include "models/reading/qt_sql_reader.h"
#include "ui/dialogs/action_dialog.h"

#include <QCheckBox>

namespace signalbox::console {
namespace {

class BulkDialog : public ActionDialog {
public:
    BulkDialog(const Shell& shell, QWidget* parent, const BulkAction& action)
        : ActionDialog(shell, parent, toQString(action.title).replace("{}", "all matching " + toQString(action.plural)),
                       toQString(action.consequence), toQString(action.button),
                       action.isRisky ? Risk::High : Risk::Low),
          m_action(action), m_text(action.needsText ? offerText(action) : nullptr), m_note(addNote(action.needsNote)) {
        if (action.withText && !m_text)
            m_text = offerText(action);
        if (action.onChannel)
            offerChannels(action);
        if (action.alternative)
            offerAlternative(action);
        setReady([this] {
            return m_targets && m_targets->size() > 0 && !(m_action.needsText && m_text->text().trimmed().isEmpty());
        });
        onConfirm([this] {
            return [run = m_action.run, targets = m_targets, note = m_note->text().trimmed().toStdString()](
                       const Operator& actor, Progress& progress) { return run(actor, *targets, note, progress); };
        });
    }

    void setTargets(const Targets& targets) {
        m_targets = std::make_shared<Targets>(targets);
        setTitle(toQString(m_action.titleFor(targets.size())));
        updateButtons();
    }

    void showPreview() {
        const QString text = "Working out what would happen…";
        const auto work = [action = m_action, targets = m_targets](const Operator& actor, Progress& progress) {
            return action.previewOf(actor, *targets, progress);
        };
        const auto show = [this](const Report& report) { showReport(report); };
        // A text that is refused can be put right.
        m_action.needsText ? attempt(text, work, show) : prepare(text, work, show);
    }

private:
    void offerChannels(const BulkAction& first) {
        const BulkAction everywhere = first.onChannel(std::nullopt);
        QComboBox* channels = addNames("Only to", NameKind::OpenChannel, toQString(first.channel));
        channels->addItem("Every channel and task");
        connect(channels, &QComboBox::activated, this, [=, this](int index) {
            switchTo(index == 0 ? everywhere : everywhere.onChannel(channels->currentText().toStdString()));
        });
    }

    QLineEdit* offerText(const BulkAction& plain) {
        const QString name = toQString(plain.textName);
        QLineEdit* text = addField(name, makeLineEdit(name, toQString(plain.textHint)));
        // The preview waits for the whole text, and the button does what is typed.
        connect(text, &QLineEdit::textChanged, this, [=, this] {
            m_action = plain.withText(text->text().trimmed().toStdString());
            updateButtons();
        });
        connect(text, &QLineEdit::editingFinished, this, [=, this] {
            if (text->isModified() && plain.needsText)
                switchTo(BulkAction(m_action));
            text->setModified(false);
        });
        return text;
    }

    void offerAlternative(const BulkAction& usual) {
        const QCheckBox* box = addField({}, new QCheckBox(toQString(usual.alternativeName)));
        connect(box, &QCheckBox::toggled, this, [=, this](bool on) { switchTo(on ? usual.alternative() : usual); });
    }

    void switchTo(const BulkAction& action) {
        m_action = action;
        setExplanation(toQString(action.consequence));
        if (!m_targets)
            return;
        setTitle(toQString(action.titleFor(m_targets->size())));
        showPreview();
    }

    BulkAction m_action;
    QLineEdit* m_text;
    QLineEdit* m_note;
    std::shared_ptr<const Targets> m_targets;
};

} // namespace

void askAboutRows(const Shell& shell, QWidget* parent, const BulkAction& action, const Targets& targets) {
    auto* dialog = new BulkDialog(shell, parent, action);
    dialog->setTargets(targets);
    if (action.isHarmless)
        return dialog->confirm();
    dialog->showPreview();
    dialog->open();
}

void askAboutMatching(const Shell& shell, QWidget* parent, const BulkAction& action, const TargetSearch& search) {
    auto* dialog = new BulkDialog(shell, parent, action);
    dialog->prepare(
        "Counting…",
        [search](const Operator& actor, Progress& progress) {
            QtSqlReader reader(actor.forReading());
            return search(reader, progress).value_or(Targets());
        },
        [dialog](const Targets& targets) {
            dialog->setTargets(targets);
            dialog->showPreview();
        });
    dialog->open();
}

} // namespace signalbox::console
