#include "ui/dialogs/channel_test_dialog.h"

#include "models/reading/qt_sql_reader.h"
#include "signalbox/oversight/actions/channel_test.h"
#include "ui/dialogs/action_dialog.h"

namespace signalbox::console {

void askToTestChannel(const Shell& shell, QWidget* parent, const std::string& channel) {
    auto* dialog =
        new ActionDialog(shell, parent, "Send 1 test message", "It really goes to the channel's receiver.", "Send");
    const QComboBox* channels = dialog->addNames("Channel", NameKind::OpenChannel, toQString(channel));
    const QLineEdit* text = dialog->addField("Text", makeLineEdit("Text", "Optional"));
    dialog->setReady([channels] { return channels->count() > 0; });
    dialog->onConfirm([=] {
        return [name = channels->currentText().toStdString(),
                message = text->text().toStdString()](const Operator& actor, Progress& progress) {
            QtSqlReader reader(actor.forReading());
            return testChannel(actor, reader, name, message, progress);
        };
    });
    dialog->open();
}

} // namespace signalbox::console
