#include "ui/dialogs/pause_dialog.h"

#include "ui/dialogs/action_dialog.h"

namespace signalbox::console {

void askToPauseOrResume(const Shell& shell, QWidget* parent, const ChannelRow& channel) {
    const QString name = toQString(channel.name);
    const QString pending = countOf(channel.pending, "pending delivery", "pending deliveries");
    auto* dialog = channel.paused ? new ActionDialog(shell, parent, "Resume " + name + " and send " + pending,
                                                     asSentence(channel.hindrance()), "Resume")
                                  : new ActionDialog(shell, parent, "Pause " + name,
                                                     "Its deliveries stay pending until it is resumed.", "Pause");
    dialog->onConfirm([channel, note = dialog->addNote()] {
        return [channel, why = note->text().toStdString()](const Operator& actor, Progress&) {
            if (channel.paused)
                actor.deliveries().resumeChannel(channel.name, why);
            else
                actor.deliveries().pauseChannel(channel.name, why);
            return Report{(channel.paused ? "Resumed " : "Paused ") + channel.name + '.'};
        };
    });
    dialog->open();
}

void askToPauseOrResume(const Shell& shell, QWidget* parent, const QueueRow& queue) {
    const std::string verb = queue.paused ? "Resume" : "Pause";
    const std::string item = queue.isInternal() ? "event" : "execution";
    const std::string effect = queue.paused
                                   ? words::count(queue.depth, item) + " will be worked on, which may send messages."
                                   : "New " + item + "s are stored, and wait until it is resumed.";
    auto* dialog = new ActionDialog(shell, parent, toQString(verb + " the queue " + queue.name), toQString(effect),
                                    toQString(verb));
    dialog->onConfirm([=, note = dialog->addNote()] {
        return [=, why = note->text().toStdString()](const Operator& actor, Progress&) {
            actor.queues().setQueuePaused(queue.name, !queue.paused, why);
            return Report{verb + "d the queue " + queue.name + '.'};
        };
    });
    dialog->open();
}

void askToResumeChannel(const Shell& shell, QWidget* parent, const std::string& name) {
    auto* loader = new Loader(shell.session.reads(), parent);
    loader->loadRows(ChannelsQuery{}, [=](const std::vector<ChannelRow>& channels) {
        loader->deleteLater();
        for (const ChannelRow& channel : channels) {
            if (channel.name == name && channel.paused)
                askToPauseOrResume(shell, parent, channel);
        }
    });
}

} // namespace signalbox::console
