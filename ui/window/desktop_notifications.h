#pragma once

#include "models/session/alert_memory.h"

#include <QDBusConnection>

namespace signalbox::console {

/// Shows alerts through the freedesktop.org notification service, if there is one. Each replaces its database's last.
class DesktopNotifications : public QObject {
    Q_OBJECT
public:
    explicit DesktopNotifications(QDBusConnection bus);
    void show(const Alert& alert);

Q_SIGNALS:
    void clicked(const Alert& alert);

private Q_SLOTS:
    void takeAction(uint id, const QString& action);

private:
    QDBusConnection m_bus;
    /// By the id that the service gave each.
    QMap<uint, Alert> m_shown;
};

} // namespace signalbox::console
