#include "ui/dialogs/run_engine_dialog.h"

#include "ui/dialogs/action_dialog.h"

namespace signalbox::console {

void askToRunEngine(const Shell& shell, QWidget* parent) {
    Session* session = &shell.session;
    auto* dialog = new ActionDialog(shell, parent, "Run the engine in this console",
                                    "This computer becomes a worker of " + session->profile().name +
                                        ". It dispatches events, runs workflows and sends real messages until you stop "
                                        "it or close the window.",
                                    "Run the engine", ActionDialog::Risk::High);
    dialog->prepare(
        "Counting…",
        [](const Operator& actor, Progress&) { return EffectLedger(actor.forReading()).getEffectMetrics(); },
        [dialog](EffectMetrics metrics) {
            dialog->showReport({words::count(metrics.byStatus[EffectStatus::Pending], "delivery is", "deliveries are") +
                                    " pending now.",
                                Tone::Info});
        });
    dialog->onConfirm([session] {
        session->engine().start();
        return [](const Operator&, Progress&) { return Report{"The engine is starting."}; };
    });
    dialog->open();
}

} // namespace signalbox::console
