#include "ui/widgets/log_drop.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QShortcut>

namespace signalbox::console {
namespace {

using LogTaker = std::function<void(const std::vector<LogSource>&)>;

std::vector<LogSource> logsIn(const QMimeData* data) {
    std::vector<LogSource> logs;
    for (const QUrl& url : data ? data->urls() : QList<QUrl>()) {
        if (url.isLocalFile())
            logs.push_back({url.toLocalFile().toStdString()});
    }
    if (data && logs.empty() && !data->text().isEmpty())
        logs.push_back({"pasted text", data->text().toStdString()});
    return logs;
}

class LogDrop : public QObject {
public:
    LogDrop(QWidget* widget, LogTaker take) : QObject(widget), m_take(std::move(take)) {}

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
            return false;
        auto* drop = static_cast<QDropEvent*>(event);
        if (!drop->mimeData()->hasUrls() && !drop->mimeData()->hasText())
            return false;
        // Never a move, after which a file manager would delete the log.
        drop->setDropAction(Qt::CopyAction);
        drop->accept();
        if (const auto logs = event->type() == QEvent::Drop ? logsIn(drop->mimeData()) : std::vector<LogSource>();
            !logs.empty())
            QMetaObject::invokeMethod(this, std::bind_front(m_take, logs), Qt::QueuedConnection);
        return true;
    }

private:
    LogTaker m_take;
};

} // namespace

std::vector<LogSource> logsOnClipboard() {
    return logsIn(QApplication::clipboard()->mimeData());
}

void acceptLogs(QWidget* widget, const LogTaker& take) {
    widget->setAcceptDrops(true);
    widget->installEventFilter(new LogDrop(widget, take));
    QObject::connect(new QShortcut(QKeySequence::Paste, widget), &QShortcut::activated, widget, [take] {
        if (const auto logs = logsOnClipboard(); !logs.empty())
            take(logs);
    });
}

} // namespace signalbox::console
