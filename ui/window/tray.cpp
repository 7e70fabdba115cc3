#include "ui/window/tray.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QPainter>

namespace signalbox::console {
namespace {

/// The shape differs too, for those who cannot tell the colours apart.
QIcon trayIcon(Tone tone) {
    QPixmap picture(64, 64);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::colourOf(tone));
    painter.drawRoundedRect(picture.rect(), tone == Tone::Bad ? 10 : 32, tone == Tone::Bad ? 10 : 32);
    theme::icon(tone == Tone::Good      ? "check"
                : tone >= Tone::Warning ? "warning"
                                        : "info",
                theme::colours().surface)
        .paint(&painter, QRect(8, 7, 48, 48));
    return picture;
}

} // namespace

Tray::Tray(Fleet& fleet) : m_fleet(fleet) {
    setContextMenu(&m_menu);
    connect(&fleet, &Fleet::changed, this, &Tray::showMembers);
    connect(this, &QSystemTrayIcon::activated, this, [this](ActivationReason reason) {
        if (const QList<Fleet::Member> members = m_fleet.members(); reason == Trigger && !members.isEmpty())
            Q_EMIT chosen(members.first());
    });
    setIcon(trayIcon(Tone::Neutral));
}

void Tray::showMembers() {
    const QList<Fleet::Member> members = m_fleet.members();
    QStringList lines;
    for (const Fleet::Member& member : members)
        lines.append(shortened(member.profile.name, 60) + ": " + member.health.word());
    if (std::exchange(m_lines, lines) == lines)
        return;
    setIcon(trayIcon(members.isEmpty() ? Tone::Neutral : members.first().health.tone()));
    setToolTip("Signalbox\n" + lines.mid(0, 10).join('\n'));
    m_menu.clear();
    for (qsizetype at = 0; at < members.size(); ++at) {
        m_menu.addAction(theme::icon("dot", members[at].health.tone()), buttonText(lines[at]), this,
                         [this, name = members[at].profile.name] {
                             for (const Fleet::Member& member : m_fleet.members()) {
                                 if (member.profile.name == name)
                                     Q_EMIT chosen(member);
                             }
                         });
    }
    m_menu.addSeparator();
    m_menu.addAction("Quit", &QApplication::closeAllWindows);
}

} // namespace signalbox::console
