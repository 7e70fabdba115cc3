#include "ui/widgets/chart_legend.h"

#include "ui/theme/theme.h"

#include <QPainter>

#include <array>

namespace signalbox::console {
namespace {

int widthInLegend(const Plot::Line& line) {
    return QFontMetrics(theme::font(12)).horizontalAdvance(line.title) + theme::margin + theme::tight;
}

} // namespace

QColor colourOf(Plot::Colour colour) {
    const theme::Colours& all = theme::colours();
    return std::array{all.info, all.good, all.warning, all.bad, all.violet, all.faint}.at(
        static_cast<std::size_t>(colour));
}

void ChartLegend::setLines(const QList<Plot::Line>& lines) {
    m_lines = lines;
    int width = 0;
    for (const Plot::Line& line : lines)
        width += widthInLegend(line);
    setFixedSize(width, theme::wide);
    update();
}

void ChartLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(theme::font(12));
    painter.setPen(theme::colours().muted);
    int left = 0;
    for (const Plot::Line& line : std::as_const(m_lines)) {
        painter.fillRect(left, height() / 2 - 1, theme::gap, 3, colourOf(line.colour));
        painter.drawText(rect().adjusted(left + theme::roomy, 0, 0, 0), Qt::AlignVCenter, line.title);
        left += widthInLegend(line);
    }
}

} // namespace signalbox::console
