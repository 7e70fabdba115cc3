#include "ui/widgets/chart_marks.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace signalbox::console {

ChartMarks::ChartMarks(const Plot& plot, QWidget* parent) : QWidget(parent), m_plot(plot) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

QStringList ChartMarks::textsAt(qsizetype point) const {
    const Timestamp from = toTimestamp(m_plot.startOf(point));
    const Timestamp until = point + 1 < m_plot.points ? toTimestamp(m_plot.startOf(point + 1)) : Timestamp::max();
    QStringList texts;
    for (const MarkRow& mark : m_plot.marks) {
        if (mark.beganAt < until && mark.endedAt.value_or(until) >= from && texts.size() < 5)
            texts.append((mark.level ? labelOf(nameOf(*mark.level)) + ": " : "") + shortened(toQString(mark.text), 90));
    }
    return texts;
}

void ChartMarks::paintEvent(QPaintEvent* /*event*/) {
    if (m_plot.points < 2)
        return;
    const auto placeOf = [this](std::optional<Timestamp> time) {
        const double steps =
            time ? static_cast<double>(m_plot.startOf(0).secsTo(toQDateTime(time))) / m_plot.stepSeconds : 1e9;
        return std::clamp(steps / static_cast<double>(m_plot.points - 1), 0.0, 1.0) * (width() - 2);
    };
    QPainter painter(this);
    // The worse lies on top.
    for (const Verdict level : {Verdict::Attention, Verdict::Failing}) {
        for (const MarkRow& mark : m_plot.marks) {
            const double from = placeOf(mark.beganAt);
            if (mark.level == level)
                painter.fillRect(QRectF(from, 0, std::max(placeOf(mark.endedAt) - from, 2.0), 3),
                                 theme::colourOf(toneOf(level)));
        }
    }
    painter.setPen(QPen(theme::colours().violet, 1, Qt::DashLine));
    for (const MarkRow& mark : m_plot.marks) {
        if (!mark.level)
            painter.drawLine(QLineF(placeOf(mark.beganAt), 0, placeOf(mark.beganAt), height()));
    }
}

} // namespace signalbox::console
