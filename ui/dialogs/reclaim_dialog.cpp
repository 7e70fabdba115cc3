#include "ui/dialogs/reclaim_dialog.h"

#include "ui/dialogs/action_dialog.h"

namespace signalbox::console {

void askToReclaim(const Shell& shell, QWidget* parent) {
    auto* dialog = new ActionDialog(shell, parent, "Reclaim expired leases",
                                    "A dead worker's deliveries become pending again, or ambiguous if their sending "
                                    "had begun. Workers also do this by themselves.",
                                    "Reclaim");
    dialog->onConfirm([] {
        return [](const Operator& actor, Progress&) {
            return Report{"Reclaimed " + words::count(actor.deliveries().reclaimLeases(), "lease") + '.'};
        };
    });
    dialog->open();
}

} // namespace signalbox::console
