#include "ui/dialogs/mute_dialog.h"

#include "models/common/wording.h"
#include "signalbox/yaml/yaml_node.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QLineEdit>

namespace signalbox::console {

void askToMute(const Shell& shell, QWidget* parent, const std::string& channel) {
    auto* dialog = new ActionDialog(shell, parent, "Mute " + toQString(channel),
                                    "Deliveries that are made for it meanwhile are discarded, and not sent later. To "
                                    "hold them back instead, pause it.",
                                    "Mute", ActionDialog::Risk::High);
    QComboBox* length = dialog->addField("For", makeComboBox("For"));
    length->setEditable(true);
    length->addItems({"1h", "15m", "2h", "8h", "1d", "7d"});
    const QLineEdit* event =
        dialog->addField("Only event", makeLineEdit("Only event", "Optional: disk.full, or disk.*"));
    const QLineEdit* filter = dialog->addField("Only if", makeLineEdit("Only if", "Optional: host: [db1, db2]"));
    dialog->onConfirm([=, note = dialog->addNote(true)] {
        Mute mute{parseDuration(length->currentText().trimmed().toStdString()), note->text().toStdString()};
        if (const QString name = event->text().trimmed(); !name.isEmpty())
            mute.event = name.toStdString();
        mute.filter = readYaml(filter->text().toStdString()).toJson();
        return [channel, mute](const Operator& actor, Progress&) {
            actor.deliveries().mute(channel, mute);
            return Report{"Muted " + channel + " for " + formatDuration(mute.length) + '.'};
        };
    });
    dialog->open();
}

void askToUnmute(const Shell& shell, QWidget* parent, const std::vector<MuteRow>& mutes) {
    const std::string channel = mutes.at(0).channel;
    auto* dialog = new ActionDialog(
        shell, parent, "Unmute " + toQString(channel),
        "New deliveries are sent again. What was discarded stays so, until it is redelivered.", "Unmute");
    QComboBox* which = dialog->addField("Mute", makeComboBox("Mute"));
    if (mutes.size() > 1)
        which->addItem("All " + countOf(std::ssize(mutes), "mute"));
    for (const MuteRow& mute : mutes)
        which->addItem(toQString(words::shortened(mute.covers() + ", by " + mute.mutedBy + ": " + mute.note, 80)),
                       qint64{mute.id});
    dialog->onConfirm([=, note = dialog->addNote()] {
        const QVariant chosen = which->currentData();
        const auto id = chosen.isValid() ? std::optional<std::int64_t>(chosen.toLongLong()) : std::nullopt;
        return [=, why = note->text().toStdString()](const Operator& actor, Progress&) {
            return Report{"Ended " + words::count(actor.deliveries().unmute(channel, why, id), "mute") + " of " +
                          channel + '.'};
        };
    });
    dialog->open();
}

} // namespace signalbox::console
