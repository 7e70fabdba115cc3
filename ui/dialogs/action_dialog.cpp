#include "ui/dialogs/action_dialog.h"

#include <QPlainTextEdit>
#include <QProgressBar>

#include <QResizeEvent>
#include <QScreen>
#include <QStyle>

namespace signalbox::console {
namespace {

constexpr std::size_t mostReportLines = 6;

QWidget* makeReportView(const Report& report, const std::function<void(const Link&)>& open) {
    auto* view = new QWidget;
    view->setObjectName("report");
    QBoxLayout* column = makeColumn(view, 0, theme::tight);
    auto* summary = new Banner;
    column->addWidget(summary);
    summary->say(report.tone, toQString(report.summary));

    QStringList remarks = toQStrings(report.remarks);
    for (std::size_t index = 0; index < report.lines.size(); ++index) {
        const Report::Line& line = report.lines[index];
        const QString text = toQString(line.text);
        if (index >= mostReportLines) {
            remarks.append(formatCount(line.count) + ' ' + text);
            continue;
        }
        QBoxLayout* row = makeRow();
        QLabel* count = plainLabel(formatCount(line.count), "strong");
        count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        count->setMinimumSize(72, theme::rowHeight);
        row->addWidget(count);
        row->addWidget(new ElidedLabel(text), 1);
        if (line.rows && line.count > 0) {
            QPushButton* show = makeButton("Show rows");
            show->setAccessibleName("Show rows: " + text);
            QObject::connect(show, &QPushButton::clicked, view, [open, rows = line.rows] { open(rows); });
            row->addWidget(show);
        }
        column->addLayout(row);
    }
    if (!remarks.isEmpty()) {
        auto* list = new QPlainTextEdit(remarks.join('\n'));
        list->setAccessibleName("Remarks");
        list->setReadOnly(true);
        list->setTabChangesFocus(true);
        list->setFont(theme::codeFont());
        list->setFixedHeight(std::clamp(static_cast<int>(remarks.size()) * 16 + 16, 72, 120));
        column->addWidget(list);
    }
    return view;
}

} // namespace

ActionDialog::ActionDialog(const Shell& shell, QWidget* parent, const QString& title, const QString& explanation,
                           const QString& button, Risk risk)
    : QDialog(parent), m_shell(shell), m_title(paragraph({}, "heading")),
      m_explanation(paragraph(explanation, "muted")), m_fields(new QWidget), m_form(new QFormLayout(m_fields)),
      m_reportPlace(makeColumn()), m_error(new Banner), m_progress(new QProgressBar),
      m_status(new ElidedLabel({}, "muted")), m_cancel(makeButton("Cancel")),
      m_confirm(makeButton(button, risk == Risk::High ? "danger" : "primary")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setTitle(title);
    m_form->setContentsMargins(0, 0, 0, 0);
    m_form->setSpacing(theme::gap);
    m_form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_error->setObjectName("error");
    m_confirm->setObjectName("confirm");
    m_confirm->setDefault(true);
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName("Progress");

    QBoxLayout* column = makeColumn(this, theme::wide, theme::roomy);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(540);
    column->addWidget(m_title);
    column->addWidget(m_explanation);
    column->addLayout(m_reportPlace);
    column->addWidget(m_fields);
    column->addWidget(m_error);
    column->addWidget(m_progress);
    QBoxLayout* buttons = makeRow();
    buttons->addWidget(m_status, 1);
    buttons->addWidget(m_cancel);
    buttons->addWidget(m_confirm);
    column->addLayout(buttons);

    connect(m_cancel, &QPushButton::clicked, this, &ActionDialog::reject);
    connect(m_confirm, &QPushButton::clicked, this, &ActionDialog::confirm);
    connect(&shell.session, &Session::stateChanged, this, &ActionDialog::updateButtons);
    connect(&m_job, &Job::failed, this, &ActionDialog::fail);
    connect(&m_job, &Job::progressed, this, [this](qint64 done, qint64 total, const QString& text) {
        m_progress->setRange(0, total > 0 ? 1000 : 0);
        m_progress->setValue(total > 0 ? static_cast<int>(done * 1000 / total) : 0);
        m_status->setText(text);
    });
    enter(Stage::Asking);
}

void ActionDialog::setTitle(const QString& title) {
    setWindowTitle(shortened(title, 80));
    m_title->setText(breakable(shortened(title, 200)));
}

void ActionDialog::setConfirmText(const QString& text, Risk risk) {
    m_confirm->setText(buttonText(text));
    m_confirm->setProperty("role", risk == Risk::High ? "danger" : "primary");
    m_confirm->style()->polish(m_confirm);
}

void ActionDialog::abandonPreparing() {
    m_error->say(Tone::Bad, {});
    if (m_stage != Stage::Preparing)
        return;
    m_job.abandon();
    enter(Stage::Asking);
}

QLineEdit* ActionDialog::addNote(bool isRequired) {
    QLineEdit* note = addField("Note", makeLineEdit("Note", isRequired ? "What you checked, for the audit log"
                                                                       : "Optional, for the audit log"));
    m_requiredNote = isRequired ? note : nullptr;
    connect(note, &QLineEdit::textChanged, this, &ActionDialog::updateButtons);
    updateButtons();
    return note;
}

QComboBox* ActionDialog::addNames(const QString& label, NameKind kind, const QString& chosen) {
    QComboBox* box = addField(label, makeComboBox(label));
    (new Loader(m_shell.session.reads(), this))
        ->load([kind](Reader& reader) { return toQStrings(readNames(reader, kind)); },
               [=, this](const QStringList& names) {
                   box->addItems(names);
                   box->setCurrentText(chosen);
                   updateButtons();
               });
    return box;
}

void ActionDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    // Return presses the button that has the focus, and elsewhere the one that confirms.
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(true);
    if (focusWidget() && m_fields->isAncestorOf(focusWidget()))
        return;
    for (QWidget* field : m_fields->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (field->isVisibleTo(this) && field->focusPolicy() & Qt::TabFocus)
            return field->setFocus();
    }
    (m_confirm->isEnabled() && m_confirm->property("role") != "danger" ? m_confirm : m_cancel)->setFocus();
}

// A report comes after the dialog has opened. It grows about its middle, and stays on the screen.
void ActionDialog::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    if (!isVisible() || !event->oldSize().isValid())
        return;
    const QRect room = screen()->availableGeometry();
    // Not from its own place, which a window manager reports late.
    const int top = parentWidget()->window()->geometry().center().y() - frameGeometry().height() / 2;
    move(x(), std::max(std::min(top, room.bottom() - frameGeometry().height()), room.top()));
}

void ActionDialog::setReady(std::function<bool()> ready) {
    m_ready = std::move(ready);
    updateButtons();
}

void ActionDialog::updateButtons() {
    const bool allowed = m_changesNothing || m_shell.session.canAct();
    const bool isNoted = !m_requiredNote || !m_requiredNote->text().trimmed().isEmpty();
    m_confirm->setEnabled(m_stage == Stage::Asking && allowed && isNoted && m_ready());
    if (m_stage == Stage::Asking)
        m_status->setText(allowed                        ? ""
                          : m_shell.session.isReadOnly() ? "This connection is read-only."
                                                         : "Not connected.");
}

void ActionDialog::enter(Stage stage, const QString& text) {
    m_stage = stage;
    m_progress->setRange(0, 0);
    m_progress->setVisible(stage == Stage::Preparing || stage == Stage::Working);
    m_status->setText(text);
    m_fields->setEnabled(stage != Stage::Working);
    m_cancel->setText(isStoppable() ? "Stop" : stage == Stage::Finished ? "Close" : "Cancel");
    if (stage == Stage::Finished) {
        for (QWidget* asking : QWidgetList{m_fields, m_explanation, m_confirm})
            asking->hide();
        m_cancel->setDefault(true);
        m_cancel->setFocus();
    }
    updateButtons();
}

void ActionDialog::confirm() {
    m_error->say(Tone::Bad, {});
    try {
        if (m_proceed)
            return m_proceed();
        m_job.start(
            [work = m_read(), actor = m_shell.session.actor()](Progress& progress) { return work(actor, progress); },
            [this](const Report& report) { finish(report); });
        enter(Stage::Working);
    } catch (const Error& error) {
        m_error->say(Tone::Bad, asSentence(error.what()));
    }
}

void ActionDialog::fail(const QString& message) {
    if (m_stage == Stage::Preparing && m_needsPreparing)
        m_ready = [] { return false; };
    enter(Stage::Asking);
    // Definitions may have hundreds of mistakes, and the buttons must stay on the screen.
    const qsizetype more = message.count('\n') - 3;
    m_error->say(Tone::Bad, more > 0 ? message.section('\n', 0, 3) + "\nAnd " + formatCount(more) + " more." : message);
    if (!isVisible())
        open();
}

void ActionDialog::finish(const Report& report) {
    if (!m_changesNothing)
        m_shell.session.noteAction();
    enter(Stage::Finished);
    if (report.needsReading()) {
        showReport(report);
        return open();
    }
    m_shell.say(toQString(report.summary));
    accept();
}

void ActionDialog::showReport(const Report& report) {
    delete m_report;
    m_report = makeReportView(report, [this](const Link& rows) {
        accept();
        m_shell.go(rows);
    });
    m_reportPlace->addWidget(m_report);
}

void ActionDialog::reject() {
    m_job.stop();
    // What was done before the stop still has to be reported.
    if (isStoppable())
        m_status->setText("Stopping…");
    else
        QDialog::reject();
}

} // namespace signalbox::console
