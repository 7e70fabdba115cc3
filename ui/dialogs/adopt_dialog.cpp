#include "ui/dialogs/adopt_dialog.h"

#include "signalbox/oversight/actions/adoption.h"
#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/words.h"
#include "ui/dialogs/action_dialog.h"

namespace signalbox::console {
namespace {

Report previewOfAdoption(Adoption as, EffectMetrics metrics) {
    const std::string pending =
        words::count(metrics.byStatus[EffectStatus::Pending], "pending delivery", "pending deliveries");
    Report report{as == Adoption::Moved
                      ? pending + " will be sent. If the old database sent any of them, they arrive twice."
                      : pending + " may have been sent after the backup. They become ambiguous, with whatever queued "
                                  "work would send, except in the inbox and on idempotent channels.",
                  as == Adoption::Moved ? Tone::Warning : Tone::Info};
    for (auto& [channel, counts] : metrics.byChannel) {
        if (counts[EffectStatus::Pending] > 0)
            report.lines.push_back({counts[EffectStatus::Pending], "on " + channel});
    }
    return report;
}

} // namespace

void askToAdopt(const Shell& shell, QWidget* parent) {
    auto* dialog = new ActionDialog(shell, parent, "Adopt this database",
                                    "A database that was restored or copied does not know what was sent after its "
                                    "backup. Say which this one is, and sending goes on.",
                                    "Adopt", ActionDialog::Risk::High);
    QComboBox* kind = dialog->addField("It was", makeComboBox("It was"));
    kind->addItems(
        {"Restored: it lacks what happened after its backup", "Moved: the old one has stopped, and nothing was lost"});
    const auto chosen = [kind] { return kind->currentIndex() == 0 ? Adoption::Restored : Adoption::Moved; };
    dialog->onConfirm([chosen, note = dialog->addNote(true)] {
        return [as = chosen(), why = note->text().toStdString()](const Operator& actor, Progress& progress) {
            return adoptDatabase(actor, as, why, progress);
        };
    });
    dialog->prepare(
        "Counting…",
        [](const Operator& actor, Progress&) { return EffectLedger(actor.forReading()).getEffectMetrics(); },
        [=](const EffectMetrics& metrics) {
            const auto show = [=] { dialog->showReport(previewOfAdoption(chosen(), metrics)); };
            QObject::connect(kind, &QComboBox::currentIndexChanged, dialog, show);
            show();
        });
    dialog->open();
}

} // namespace signalbox::console
