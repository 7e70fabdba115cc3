#include "ui/window/desktop_notifications.h"

#include <QDBusPendingReply>

namespace signalbox::console {
namespace {

const QString notificationService = "org.freedesktop.Notifications";
const QString notificationPath = "/org/freedesktop/Notifications";

} // namespace

DesktopNotifications::DesktopNotifications(QDBusConnection bus) : m_bus(std::move(bus)) {
    m_bus.connect({}, notificationPath, notificationService, "ActionInvoked", this, SLOT(takeAction(uint, QString)));
}

void DesktopNotifications::show(const Alert& alert) {
    const auto last = std::ranges::find(m_shown, alert.database, &Alert::database);
    const uint replaced = last == m_shown.end() ? 0 : last.key();
    QDBusMessage call =
        QDBusMessage::createMethodCall(notificationService, notificationPath, notificationService, "Notify");
    // The body may be read as markup.
    call.setArguments({"Signalbox", replaced, "signalbox", alert.title, alert.text.toHtmlEscaped(),
                       QStringList{"default", "Show"}, QVariantMap{{"desktop-entry", "signalbox"}}, -1});
    auto* watcher = new QDBusPendingCallWatcher(m_bus.asyncCall(call), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher, alert, replaced] {
        watcher->deleteLater();
        m_shown.remove(replaced);
        if (const QDBusPendingReply<uint> id = *watcher; id.isValid())
            m_shown.insert(id.value(), alert);
    });
}

void DesktopNotifications::takeAction(uint id, const QString& /*action*/) {
    if (m_shown.contains(id))
        Q_EMIT clicked(m_shown.value(id));
}

} // namespace signalbox::console
