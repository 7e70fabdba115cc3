#include "ui/dialogs/listen_dialog.h"

#include "signalbox/core/text.h"
#include "ui/dialogs/action_dialog.h"

#include <QSettings>
#include <QUuid>

namespace signalbox::console {
namespace {

std::string curlLine(const QString& url, QString token) {
    return ("curl " + url + "/v1/events/hello \\\n  -H 'Authorization: Bearer " + token.replace('\'', R"('\'')") +
            "' \\\n  -H 'Content-Type: application/json' -d '{}'")
        .toStdString();
}

} // namespace

void askToListen(const Shell& shell, QWidget* parent) {
    auto* dialog =
        new ActionDialog(shell, parent, "Listen for HTTP",
                         "While this window is open it takes events at /v1/events and /v1/sources, and serves "
                         "/metrics and the websocket feed. All but sources need the token, which is not saved.",
                         "Listen");
    QLineEdit* address = dialog->addField("Address", makeLineEdit("Address", "HOST:PORT"));
    QLineEdit* token = dialog->addField("Bearer token", makeLineEdit("Bearer token", "None: only sources are served"));
    address->setText(QSettings().value("listenAddress", "127.0.0.1:8080").toString());
    token->setText(QUuid::createUuid().toString(QUuid::Id128));
    dialog->onConfirm([=, session = &shell.session] {
        QSettings().setValue("listenAddress", address->text().trimmed());
        const QString bearer = token->text().trimmed();
        return [bearer, listen = session->engine().listener(address->text().trimmed(), bearer)](const Operator&,
                                                                                                Progress&) {
            const QString url = listen();
            if (bearer.isEmpty())
                return Report{"Listening on " + url.toStdString() + " for sources only."};
            return Report{.summary = "Listening on " + url.toStdString() + ". This emits an event:",
                          .remarks = splitAt(curlLine(url, bearer), '\n')};
        };
    });
    dialog->open();
}

} // namespace signalbox::console
