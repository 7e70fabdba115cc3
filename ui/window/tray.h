#pragma once

#include "models/session/fleet.h"

#include <QMenu>
#include <QSystemTrayIcon>

namespace signalbox::console {

/// The tray icon. It has the colour of the worst database, and lists them all.
class Tray : public QSystemTrayIcon {
    Q_OBJECT
public:
    explicit Tray(Fleet& fleet);

Q_SIGNALS:
    void chosen(const Fleet::Member& member);

private:
    void showMembers();

    Fleet& m_fleet;
    QMenu m_menu;
    /// What is shown, so that the desktop is not told the same again.
    QStringList m_lines;
};

} // namespace signalbox::console
