#include "ui/dialogs/listen_dialog.h"

#include "ui/dialogs/action_dialog.h"

#include <QSettings>

namespace signalbox::console {

void askToListen(const Shell& shell, QWidget* parent) {
    auto* dialog =
        new ActionDialog(shell, parent, "Listen for HTTP",
                         "While this window is open it takes events at /v1/events and /v1/sources, and serves "
                         "/metrics and the websocket feed.",
                         "Listen");
    QLineEdit* address = dialog->addField("Address", makeLineEdit("Address", "HOST:PORT"));
    QLineEdit* token =
        dialog->addField("Bearer token", makeLineEdit("Bearer token", "Required off loopback. It is not saved."));
    address->setText(QSettings().value("listenAddress", "127.0.0.1:8080").toString());
    token->setEchoMode(QLineEdit::Password);
    dialog->onConfirm([=, session = &shell.session] {
        QSettings().setValue("listenAddress", address->text().trimmed());
        return [listen = session->engine().listener(address->text().trimmed(), token->text())](
                   const Operator&, Progress&) { return Report{"Listening on " + listen().toStdString() + '.'}; };
    });
    dialog->open();
}

} // namespace signalbox::console
