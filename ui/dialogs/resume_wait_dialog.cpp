#include "ui/dialogs/resume_wait_dialog.h"

#include "signalbox/oversight/queries/execution_parts.h"
#include "signalbox/oversight/traces/traces.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/widgets/table.h"

namespace signalbox::console {

void askToResumeWait(const Shell& shell, QWidget* parent, const WaitRow& wait, const std::optional<EventId>& chosen) {
    using enum Column::Kind;
    auto* dialog =
        new ActionDialog(shell, parent, "Resume 1 execution of " + toQString(wait.task),
                         "It goes on with the " + toQString(wait.eventName) +
                             " event that you choose, although the filter turned that away. This may send messages.",
                         "Resume");
    const auto summary = [](const NearMiss& miss) { return joined(describeDifferences(miss.differences), "; "); };
    auto* misses = new Table<NearMiss>(
        "Near misses",
        {{&NearMiss::emittedAt, "Emitted", Time, 104}, {"summary", summary, "How it differs", Text, 100}},
        shell.session.clock());
    misses->setSelectionMode(QAbstractItemView::SingleSelection);
    misses->setPlaceholder("No recent event has come close. Paste an event's id below.");
    misses->setFixedHeight(6 * theme::rowHeight + 2);
    dialog->form()->addRow(misses);
    QLineEdit* event = dialog->addField("Event id", makeLineEdit("Event id", "Choose one above, or paste an id"));
    const QLineEdit* note = dialog->addNote();
    event->setText(chosen ? toQString(chosen->text()) : QString());

    QObject::connect(misses, &RecordView::selectedRowsChanged, event,
                     [=] { event->setText(misses->currentRecord().id); });
    QObject::connect(event, &QLineEdit::textChanged, dialog, &ActionDialog::updateButtons);
    (new Loader(shell.session.reads(), dialog))->loadRows(NearMissesQuery{wait.executionId, 20}, [=](const auto& rows) {
        misses->setRows(rows);
        misses->selectRow(misses->records().rowOf(event->text()));
    });
    dialog->setReady([event] { return !event->text().trimmed().isEmpty(); });
    dialog->onConfirm([=] {
        return [wait, id = EventId(event->text().trimmed().toStdString()),
                why = note->text().toStdString()](const Operator& actor, Progress&) {
            actor.queues().resumeWait(wait.executionId, wait.step, id, why);
            return Report{"Resumed " + wait.task + '.'};
        };
    });
    dialog->open();
}

} // namespace signalbox::console
