#include "ui/dialogs/doubt_dialog.h"

#include "signalbox/queries/effects.h"
#include "ui/dialogs/action_dialog.h"

namespace signalbox::console {

void askToDoubtPending(const Shell& shell, QWidget* parent) {
    auto* dialog = new ActionDialog(shell, parent, "Doubt what is pending",
                                    "A restored database does not know what was sent after its backup. Pause every "
                                    "channel and let the queues drain first. What is pending then becomes ambiguous, "
                                    "except in the inbox and on idempotent channels.",
                                    "Make ambiguous", ActionDialog::Risk::High);
    dialog->onConfirm([note = dialog->addNote(true)] {
        return [why = note->text().toStdString()](const Operator& actor, Progress&) {
            const EffectFilter ambiguous{.status = {EffectStatus::Ambiguous}};
            Report report{"Settle these against the receivers' logs, and resume the channels."};
            report.lines.push_back({actor.deliveries().doubtPending(why), "became ambiguous", ambiguous});
            return report;
        };
    });
    dialog->prepare(
        "Counting…",
        [](const Operator& actor, Progress&) { return EffectLedger(actor.forReading()).getEffectMetrics(); },
        [dialog](EffectMetrics metrics) {
            Report report{words::count(metrics.byStatus[EffectStatus::Pending], "delivery is", "deliveries are") +
                              " pending now.",
                          Tone::Info};
            for (auto& [channel, counts] : metrics.byChannel) {
                if (counts[EffectStatus::Pending] > 0)
                    report.lines.push_back({counts[EffectStatus::Pending], "on " + channel});
            }
            dialog->showReport(report);
        });
    dialog->open();
}

} // namespace signalbox::console
