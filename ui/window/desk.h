#pragma once

#include "ui/window/desktop_notifications.h"
#include "ui/window/main_window.h"
#include "ui/window/tray.h"

namespace signalbox::console {

/// The whole console: its windows, the watch over every database, the tray icon and the notifications.
class Desk : public QObject {
public:
    explicit Desk(QList<BuiltInDatabase> builtIn = {}, const QDBusConnection& bus = QDBusConnection::sessionBus());
    ~Desk() override;

    MainWindow& openWindow(const Profile& profile);
    /// Shows a place in the window that has this database open, or else in a new one.
    void show(const Profile& profile, const Link& place);

    const std::vector<std::unique_ptr<MainWindow>>& windows() const { return m_windows; }
    Fleet& fleet() { return m_fleet; }
    const Tray& tray() const { return m_tray; }
    /// None unless the link's database is one of the user's own.
    std::optional<Profile> profileOf(const SharedLink& link) const;

private:
    /// Its window, which is opened if it has none.
    MainWindow& raise(const Profile& profile);
    MainWindow* windowOf(const QString& name) const;
    void listDatabases(MainWindow& window);

    QList<BuiltInDatabase> m_builtIn;
    Fleet m_fleet;
    Tray m_tray;
    DesktopNotifications m_notifications;
    std::vector<std::unique_ptr<MainWindow>> m_windows;
};

} // namespace signalbox::console
