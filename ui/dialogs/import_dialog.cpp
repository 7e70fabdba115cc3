#include "ui/dialogs/import_dialog.h"

#include "models/actions/file_import.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/file_chooser.h"

#include <QComboBox>
#include <QFileInfo>
#include <QPlainTextEdit>

namespace signalbox::console {

namespace {

class ImportDialog : public ActionDialog {
public:
    ImportDialog(const Shell& shell, QWidget* parent, const QString& path, const QString& eventName)
        : ActionDialog(shell, parent,
                       "Import " + QFileInfo(path).fileName() + " (" + formatBytes(QFileInfo(path).size()) + ')',
                       "Each row or object in the file becomes one event, is routed like any other, and may send "
                       "messages. A bad line is named, and the rest goes in.",
                       "Import"),
          m_path(path), m_name(addLine("Event", "Event name", "invoice.paid")),
          m_nameField(addLine("Name field", "Name field", "Optional: for a file with events of several names")),
          m_dedupeField(addLine("Dedupe field", "Dedupe field", "Optional: with one, a second import stores nothing")),
          m_timeField(addLine("Time field", "Time field", "Optional: kept in the metadata as occurred_at")),
          m_items(addLine("Items", "Items", "Optional: the path of the list of events in a JSON document")),
          m_separator(addSigns("Separator", {{"Comma", ','}, {"Semicolon", ';'}, {"Tab", '\t'}, {"Bar", '|'}})),
          m_decimalMark(addSigns("Decimal mark", {{"Point", '.'}, {"Comma", ','}})), m_actor(shell.session.actor()) {
        m_preview->setAccessibleName("Preview");
        m_preview->setReadOnly(true);
        m_preview->setMaximumHeight(150);
        m_preview->setTabChangesFocus(true);
        m_preview->setPlaceholderText("Name the event to see the first rows as events.");
        form()->addRow(m_preview);
        setMinimumWidth(720);
        m_name->setText(eventName);
        setReady([this] { return isNamed() && m_isPreviewed; });
        onConfirm([this] { return chosen(); });
        connect(&m_previewing, &Job::failed, this, &ImportDialog::showPreview);
        preview();
    }

private:
    QLineEdit* addLine(const QString& label, const QString& name, const QString& hint) {
        QLineEdit* line = addField(label, makeLineEdit(name, hint));
        connect(line, &QLineEdit::textChanged, this, [this] { preview(); });
        return line;
    }

    QComboBox* addSigns(const QString& label, const QList<std::pair<QString, char>>& signs) {
        QComboBox* box = addField(label, new QComboBox);
        box->setAccessibleName(label);
        box->addItem("As the table shows");
        for (const auto& [name, sign] : signs)
            box->addItem(name, int{sign});
        connect(box, &QComboBox::currentIndexChanged, this, [this] { preview(); });
        return box;
    }

    bool isNamed() const { return !m_name->text().trimmed().isEmpty() || !m_nameField->text().trimmed().isEmpty(); }

    FileImport chosen() const {
        const auto text = [](const QLineEdit* line) { return line->text().trimmed().toStdString(); };
        const auto sign = [](const QComboBox* box) {
            return box->currentIndex() > 0 ? std::optional(static_cast<char>(box->currentData().toInt()))
                                           : std::nullopt;
        };
        return {text(m_name),
                m_path.toStdString(),
                {text(m_dedupeField),
                 {},
                 text(m_nameField),
                 text(m_timeField),
                 text(m_items),
                 sign(m_separator),
                 sign(m_decimalMark)}};
    }

    void preview() {
        m_isPreviewed = false;
        m_previewing.abandon();
        updateButtons();
        if (!isNamed())
            return m_preview->clear();
        m_previewing.start([what = chosen(), actor = m_actor](Progress&) { return what.preview(actor); },
                           [this](const std::string& text) { showPreview(toQString(text)); });
    }

    void showPreview(const QString& text) {
        m_preview->setPlainText(text);
        m_isPreviewed = true;
        updateButtons();
    }

    QString m_path;
    QLineEdit* m_name;
    QLineEdit* m_nameField;
    QLineEdit* m_dedupeField;
    QLineEdit* m_timeField;
    QLineEdit* m_items;
    QComboBox* m_separator;
    QComboBox* m_decimalMark;
    QPlainTextEdit* m_preview = new QPlainTextEdit;
    bool m_isPreviewed = false;
    Operator m_actor;
    Job m_previewing;
};

} // namespace

void askToImport(const Shell& shell, QWidget* parent, const QString& eventName) {
    const QStringList types{"Events (*.csv *.tsv *.jsonl *.ndjson *.json)", "All files (*)"};
    askForFile(parent, "Import events", types, {},
               [=](const QString& path) { (new ImportDialog(shell, parent, path, eventName))->open(); });
}

} // namespace signalbox::console
