#include "ui/widgets/verdict_chip.h"

#include "ui/theme/theme.h"
#include "ui/widgets/labels.h"

#include <QPainter>

namespace signalbox::console {
namespace {

constexpr int chipTextLeft = 30;

} // namespace

VerdictChip::VerdictChip() {
    setAccessibleName("Verdict");
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

void VerdictChip::take(const Health& health) {
    const QString more = health.findings.size() > 1 ? " +" + QString::number(health.findings.size() - 1) : "";
    const QString cause = shortened(health.cause(), 300);
    if (m_word == health.word() + more && m_cause == cause)
        return;
    m_word = health.word() + more;
    m_cause = cause;
    m_tone = health.tone();
    setAccessibleDescription(health.word() + (cause.isEmpty() ? "" : ": " + cause));
    setPlainToolTip(this, accessibleDescription() + " (Ctrl+H)");
    updateGeometry();
    update();
}

QSize VerdictChip::sizeHint() const {
    const int cause = m_cause.isEmpty() ? 0 : theme::gap + QFontMetrics(theme::font()).horizontalAdvance(m_cause);
    const int word = QFontMetrics(theme::font(13, QFont::DemiBold)).horizontalAdvance(m_word);
    return {std::min(chipTextLeft + word + cause + theme::margin, 640), 28};
}

void VerdictChip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? QPen(theme::colours().accent) : Qt::NoPen);
    painter.setBrush(theme::tintOf(m_tone));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 14, 14);
    theme::icon(m_tone == Tone::Good      ? "check"
                : m_tone >= Tone::Warning ? "warning"
                                          : "info",
                m_tone)
        .paint(&painter, QRect(theme::gap + 1, height() / 2 - 8, 16, 16));
    QRect room = rect().adjusted(chipTextLeft, 0, -theme::roomy, 0);
    painter.setFont(theme::font(13, QFont::DemiBold));
    painter.setPen(theme::colourOf(m_tone));
    painter.drawText(room, Qt::AlignVCenter, m_word);
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(m_word) + theme::gap);
    painter.setFont(theme::font());
    painter.setPen(theme::colours().text);
    painter.drawText(room, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(m_cause, Qt::ElideRight, room.width() + 1));
}

} // namespace signalbox::console
