#include "ui/widgets/banner.h"

#include <QPainter>

namespace signalbox::console {

Banner::Banner() : m_text(paragraph()) {
    QBoxLayout* row = makeRow(this);
    row->setContentsMargins(theme::margin + theme::wide, theme::gap, theme::gap, theme::gap);
    row->addStrut(theme::wide);
    row->addWidget(m_text, 1);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::say(Tone tone, const QString& text) {
    if (std::exchange(m_tone, tone) != tone)
        update();
    m_text->setText(breakable(text.left(1200)));
    setAccessibleName(text);
    setVisible(!text.isEmpty());
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::tintOf(m_tone));
    painter.drawRoundedRect(rect(), theme::gap, theme::gap);
    const char* name = m_tone == Tone::Good ? "check" : m_tone >= Tone::Warning ? "warning" : "info";
    theme::icon(name, m_tone).paint(&painter, QRect(theme::roomy, height() / 2 - 9, 18, 18));
}

} // namespace signalbox::console
