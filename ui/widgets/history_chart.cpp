#include "ui/widgets/history_chart.h"

#include "ui/widgets/boxes.h"

#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QToolTip>

#include <cmath>

namespace signalbox::console {
namespace {

QString chartValue(double value, bool isSpan) {
    if (isSpan)
        return formatSpan(std::llround(value));
    return value >= 100 || value == std::floor(value) ? formatCount(std::llround(value))
                                                      : QString::number(value, 'g', 2);
}

void clearLabels(QCategoryAxis& axis) {
    for (const QString& label : axis.categoriesLabels())
        axis.remove(label);
}

// The axis ends on a round value, with another half way.
void scaleAxis(QCategoryAxis& axis, double highest, bool isSpan) {
    double half = isSpan ? 50 : 1;
    for (int turn = isSpan ? 2 : 0; 2 * half < highest; ++turn)
        half *= turn % 3 == 1 ? 2.5 : 2;
    if (axis.max() == 2 * half && axis.count() > 0)
        return;
    clearLabels(axis);
    axis.setRange(0, 2 * half);
    axis.setStartValue(-1);
    for (const double value : {0.0, half, 2 * half})
        axis.append(value == 0 ? "0" : chartValue(value, isSpan), value);
}

class LegendView : public QWidget {
public:
    explicit LegendView(QList<HistoryChart::Line> lines) : m_lines(std::move(lines)) {
        int width = 0;
        for (const HistoryChart::Line& line : std::as_const(m_lines))
            width += widthOf(line);
        setFixedSize(width, theme::wide);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setFont(theme::font(12));
        painter.setPen(theme::colours().muted);
        int left = 0;
        for (const HistoryChart::Line& line : std::as_const(m_lines)) {
            painter.fillRect(left, height() / 2 - 1, theme::gap, 3, theme::colours().*line.colour);
            painter.drawText(rect().adjusted(left + theme::roomy, 0, 0, 0), Qt::AlignVCenter, line.title);
            left += widthOf(line);
        }
    }

private:
    static int widthOf(const HistoryChart::Line& line) {
        return QFontMetrics(theme::font(12)).horizontalAdvance(line.title) + theme::wide;
    }
    QList<HistoryChart::Line> m_lines;
};

} // namespace

HistoryChart::HistoryChart(const QString& name, QList<Line> lines, const Clock& clock)
    : m_lines(std::move(lines)), m_clock(clock), m_view(new QChartView), m_times(new QCategoryAxis),
      m_counts(new QCategoryAxis), m_spans(new QCategoryAxis) {
    QChart* chart = m_view->chart();
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({theme::gap, theme::gap, theme::roomy, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->addAxis(m_times, Qt::AlignBottom);
    chart->addAxis(m_counts, Qt::AlignLeft);
    chart->addAxis(m_spans, Qt::AlignRight);
    for (QCategoryAxis* axis : {m_times, m_counts, m_spans}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setLabelsFont(theme::font(11));
        axis->setTruncateLabels(false);
        axis->setLineVisible(false);
        axis->setGridLineVisible(axis == m_counts);
    }
    m_spans->setVisible(std::ranges::any_of(m_lines, &Line::isSpan));
    for (const Line& line : std::as_const(m_lines)) {
        auto* series = new QLineSeries;
        chart->addSeries(series);
        series->attachAxis(m_times);
        series->attachAxis(line.isSpan ? m_spans : m_counts);
        m_series.append(series);
    }
    m_view->setAccessibleName(name);
    m_view->setRenderHint(QPainter::Antialiasing);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setFocusPolicy(Qt::NoFocus);
    m_view->setInteractive(false);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_view->viewport()->setMouseTracking(true);
    m_view->viewport()->installEventFilter(this);
    makeColumn(this, theme::tight)->addWidget(m_view);
    setMinimumHeight(136);
    connect(&clock, &Clock::styleChanged, this, &HistoryChart::redraw);
}

QWidget* HistoryChart::makeLegend() const {
    return new LegendView(m_lines);
}

void HistoryChart::setHistory(const History& history) {
    if (std::exchange(m_history, history) != history)
        redraw();
}

QDateTime HistoryChart::startOf(qsizetype point) const {
    return m_history.end.addSecs((point - m_history.series.first().size()) * m_history.stepSeconds);
}

void HistoryChart::labelTimes(qsizetype points) {
    const int step = m_history.stepSeconds;
    const int every = step <= 5 ? 60 : step <= 30 ? 900 : 6 * 3600;
    const QDateTime first = m_clock.zoned(startOf(0));
    clearLabels(*m_times);
    m_times->setRange(0, static_cast<double>(points - 1));
    m_times->setStartValue(-1);
    for (int seconds = every - first.time().msecsSinceStartOfDay() / 1000 % every; seconds < (points - 1) * step;
         seconds += every)
        m_times->append(first.addSecs(seconds).toString("HH:mm"), static_cast<double>(seconds) / step);
}

void HistoryChart::redraw() {
    if (m_history.series.isEmpty())
        return;
    const theme::Colours& colours = theme::colours();
    m_view->setBackgroundBrush(colours.surface);
    m_counts->setGridLineColor(colours.border);
    for (QCategoryAxis* axis : {m_times, m_counts, m_spans})
        axis->setLabelsColor(colours.muted);

    double highestCount = 0;
    double highestSpan = 0;
    QStringList latest;
    for (int at = 0; at < m_lines.size(); ++at) {
        const Line& line = m_lines[at];
        const QList<double> values = m_history.series.value(line.metric);
        QList<QPointF> points;
        for (const double value : values)
            points.append({static_cast<double>(points.size()), value});
        double& highest = line.isSpan ? highestSpan : highestCount;
        highest = std::max(highest, std::ranges::max(values));
        m_series[at]->setPen(QPen(colours.*line.colour, 1.75, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        m_series[at]->replace(points);
        latest.append(line.title + ' ' + chartValue(values.last(), line.isSpan));
    }
    scaleAxis(*m_counts, highestCount, false);
    scaleAxis(*m_spans, highestSpan, true);
    labelTimes(m_history.series.first().size());
    m_view->setAccessibleDescription("Latest: " + latest.join(", "));
}

void HistoryChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        redraw();
}

bool HistoryChart::eventFilter(QObject* /*watched*/, QEvent* event) {
    if ((event->type() != QEvent::MouseMove && event->type() != QEvent::MouseButtonRelease) ||
        m_history.series.isEmpty())
        return false;
    const auto* mouse = static_cast<QMouseEvent*>(event);
    const qsizetype point = qRound(m_view->chart()->mapToValue(mouse->position(), m_series.first()).x());
    if (point < 0 || point >= m_history.series.first().size())
        return false;
    if (event->type() == QEvent::MouseButtonRelease) {
        Q_EMIT periodOpened(startOf(point), startOf(point + 1));
        return true;
    }
    QString text = m_clock.zoned(startOf(point)).toString("HH:mm:ss");
    for (const Line& line : std::as_const(m_lines))
        text += '\n' + line.title + ": " + chartValue(m_history.series.value(line.metric).at(point), line.isSpan);
    QToolTip::showText(mouse->globalPosition().toPoint(), text, m_view);
    return false;
}

} // namespace signalbox::console
