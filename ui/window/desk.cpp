#include "ui/window/desk.h"

#include "ui/window/fleet_view.h"

#include <QApplication>

namespace signalbox::console {

Desk::Desk(QList<BuiltInDatabase> builtIn, const QDBusConnection& bus)
    : m_builtIn(std::move(builtIn)), m_tray(m_fleet), m_notifications(bus) {
    connect(&m_fleet, &Fleet::alerted, this, [this](const Alert& alert) {
        m_notifications.show(alert);
        if (MainWindow* window = windowOf(alert.database))
            QApplication::alert(window);
    });
    connect(&m_notifications, &DesktopNotifications::clicked, this, [this](const Alert& alert) {
        for (const Fleet::Member& member : m_fleet.members()) {
            if (member.profile.name == alert.database)
                show(member.profile, alert.place);
        }
    });
    connect(&m_tray, &Tray::chosen, this,
            [this](const Fleet::Member& member) { show(member.profile, member.health.place()); });
    m_tray.setVisible(QSystemTrayIcon::isSystemTrayAvailable());
    // Once the first window has its database, which would otherwise be connected to twice.
    QTimer::singleShot(500, &m_fleet, &Fleet::watchSaved);
}

Desk::~Desk() = default;

MainWindow& Desk::openWindow(const Profile& profile) {
    MainWindow* window = m_windows.emplace_back(std::make_unique<MainWindow>(m_fleet, m_builtIn)).get();
    connect(window, &MainWindow::windowWanted, this, [this](const Profile& wanted) { openWindow(wanted); });
    connect(window, &MainWindow::linkIsElsewhere, this, [this, window](const SharedLink& link) {
        if (const auto wanted = profileOf(link))
            raise(*wanted).follow(link);
        else
            window->say("The link is about a database that is not among your connections. Connect to it first.");
    });
    connect(window, &MainWindow::listWanted, this, [this, window] { listDatabases(*window); });
    connect(
        window, &MainWindow::closed, this,
        [this, window] { std::erase_if(m_windows, [window](const auto& each) { return each.get() == window; }); },
        Qt::QueuedConnection);
    window->open(profile);
    window->show();
    return *window;
}

MainWindow* Desk::windowOf(const QString& name) const {
    const auto found = std::ranges::find(m_windows, name, [](const auto& window) { return window->profile().name; });
    return found == m_windows.end() ? nullptr : found->get();
}

std::optional<Profile> Desk::profileOf(const SharedLink& link) const {
    QList<Profile> profiles;
    for (const auto& window : m_windows)
        profiles.append(window->profile());
    std::ranges::transform(m_builtIn, std::back_inserter(profiles), &BuiltInDatabase::profile);
    return profileOfInstallation(profiles + savedProfiles(), link.installation);
}

void Desk::show(const Profile& profile, const Link& place) {
    raise(profile).go(place);
}

MainWindow& Desk::raise(const Profile& profile) {
    MainWindow* window = windowOf(profile.name);
    if (!window)
        window = &openWindow(profile);
    window->setWindowState(window->windowState() & ~Qt::WindowMinimized);
    window->raise();
    window->activateWindow();
    return *window;
}

void Desk::listDatabases(MainWindow& window) {
    auto* view = window.findChild<FleetView*>();
    if (!view) {
        view = new FleetView(m_fleet, &window);
        connect(view, &FleetView::chosen, this, [this, &window](const Fleet::Member& member, bool inNewWindow) {
            if (inNewWindow)
                openWindow(member.profile).go(member.health.place());
            else if (member.isOpen)
                show(member.profile, member.health.place());
            else
                window.switchTo(member.profile);
        });
    }
    view->show();
    view->raise();
    view->activateWindow();
}

} // namespace signalbox::console
