#include "ui/widgets/history_chart.h"

#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QKeyEvent>
#include <QLineSeries>
#include <QTextDocument>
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

} // namespace

HistoryChart::HistoryChart(const QString& title, const Clock& clock)
    : Card(title), m_clock(clock), m_legend(new ChartLegend), m_view(new QChartView),
      m_marks(new ChartMarks(m_plot, m_view->viewport())), m_band(new QWidget(m_view->viewport())),
      m_times(new QCategoryAxis), m_left(new QCategoryAxis), m_right(new QCategoryAxis) {
    QChart* chart = m_view->chart();
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({theme::gap, theme::gap, theme::roomy, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->addAxis(m_times, Qt::AlignBottom);
    chart->addAxis(m_left, Qt::AlignLeft);
    chart->addAxis(m_right, Qt::AlignRight);
    for (QCategoryAxis* axis : {m_times, m_left, m_right}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setLabelsFont(theme::font(11));
        axis->setTruncateLabels(false);
        axis->setLineVisible(false);
        axis->setGridLineVisible(axis == m_left);
    }
    m_view->setAccessibleName(title);
    m_view->setRenderHint(QPainter::Antialiasing);
    // Partial updates leave pieces of labels that have moved or gone.
    m_view->setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setFocusPolicy(Qt::TabFocus);
    m_view->setInteractive(false);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_view->setMinimumHeight(96);
    m_view->viewport()->setMouseTracking(true);
    m_view->viewport()->setCursor(Qt::CrossCursor);
    m_view->viewport()->installEventFilter(this);
    m_view->installEventFilter(this);
    m_band->setObjectName("band");
    m_band->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_band->hide();
    connect(chart, &QChart::plotAreaChanged, m_marks,
            [this](const QRectF& area) { m_marks->setGeometry(area.toRect().adjusted(0, -theme::tight, 1, 0)); });
    header()->addWidget(m_legend);
    body()->setContentsMargins(1, 0, 1, theme::tight);
    body()->addWidget(m_view, 1);
    connect(&clock, &Clock::styleChanged, this, &HistoryChart::redraw);
}

void HistoryChart::setPlot(const Plot& plot) {
    if (std::exchange(m_plot, plot) != plot)
        redraw();
}

void HistoryChart::labelTimes() {
    const int step = m_plot.stepSeconds;
    const int sparse = width() < 340 ? 2 : 1;
    constexpr int day = 86400;
    const int every = sparse * (step <= 5      ? 60
                                : step <= 30   ? 900
                                : step <= 900  ? day / 4
                                : step <= 7200 ? 2 * day
                                               : 7 * day);
    const QDateTime first = m_clock.zoned(m_plot.startOf(0));
    clearLabels(*m_times);
    m_times->setRange(0, static_cast<double>(m_plot.points - 1));
    m_times->setStartValue(-1);
    const int grid = std::min(every, day);
    for (int seconds = grid - first.time().msecsSinceStartOfDay() / 1000 % grid; seconds < (m_plot.points - 1) * step;
         seconds += every)
        m_times->append(first.addSecs(seconds).toString(every < day ? "HH:mm" : "MMM d"),
                        static_cast<double>(seconds) / step);
}

void HistoryChart::drawLine(const Plot::Line& line, QCategoryAxis* axis, qsizetype& seriesUsed) {
    for (qsizetype at = 0; at < line.values.size(); ++at) {
        QList<QPointF> points;
        for (; at < line.values.size() && line.values[at]; ++at)
            points.append({static_cast<double>(at), *line.values[at]});
        if (points.isEmpty())
            continue;
        if (seriesUsed == m_series.size()) {
            m_view->chart()->addSeries(m_series.emplace_back(new QLineSeries));
            m_series.last()->attachAxis(m_times);
        }
        QLineSeries* series = m_series[seriesUsed++];
        if (!series->attachedAxes().contains(axis)) {
            if (QCategoryAxis* other = axis == m_left ? m_right : m_left; series->attachedAxes().contains(other))
                series->detachAxis(other);
            series->attachAxis(axis);
        }
        series->setPen(QPen(colourOf(line.colour), 1.75, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        // A lone point makes no line.
        series->setMarkerSize(2);
        series->setPointsVisible(points.size() == 1);
        series->replace(points);
    }
}

void HistoryChart::redraw() {
    if (m_plot.points == 0)
        return;
    const theme::Colours& colours = theme::colours();
    m_view->setBackgroundBrush(colours.surface);
    m_left->setGridLineColor(colours.border);
    for (QCategoryAxis* axis : {m_times, m_left, m_right})
        axis->setLabelsColor(colours.muted);

    // Lines in another unit than the first go by the right-hand axis.
    const bool leftIsSpan = !m_plot.lines.isEmpty() && m_plot.lines.first().isSpan;
    QMap<QCategoryAxis*, double> highest;
    qsizetype seriesUsed = 0;
    for (const Plot::Line& line : std::as_const(m_plot.lines)) {
        QCategoryAxis* axis = line.isSpan == leftIsSpan ? m_left : m_right;
        highest[axis] = std::max(highest[axis], std::ranges::max(line.values).value_or(0));
        // Lines that stay at zero would only hide each other.
        if (&line == &m_plot.lines.constFirst() || line.isSpan || std::ranges::max(line.values) > 0)
            drawLine(line, axis, seriesUsed);
    }
    for (QLineSeries* spare : m_series.sliced(seriesUsed))
        spare->clear();
    m_right->setVisible(highest.contains(m_right));
    scaleAxis(*m_left, highest[m_left], leftIsSpan);
    scaleAxis(*m_right, highest[m_right], !leftIsSpan);
    labelTimes();
    m_legend->setLines(m_plot.lines);
    m_marks->update();
    m_view->setAccessibleDescription("Latest, at " + valuesAt(m_plot.points - 1).replace('\n', ", "));
    mark(m_anchor, m_reach);
}

void HistoryChart::changeEvent(QEvent* event) {
    Card::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        redraw();
}

QString HistoryChart::valuesAt(qsizetype point) const {
    QString text = m_clock.zoned(m_plot.startOf(point)).toString(m_plot.stepSeconds > 900 ? "MMM d HH:mm" : "HH:mm:ss");
    for (const Plot::Line& line : m_plot.lines)
        text +=
            '\n' + line.title + ": " + (line.values[point] ? chartValue(*line.values[point], line.isSpan) : "unknown");
    for (const QString& mark : m_marks->textsAt(point))
        text += '\n' + mark;
    return text;
}

qsizetype HistoryChart::pointOf(const QDateTime& time) const {
    return std::clamp<qsizetype>(m_plot.startOf(0).secsTo(time) / m_plot.stepSeconds, 0, m_plot.points - 1);
}

void HistoryChart::mark(const QDateTime& anchor, const QDateTime& reach) {
    m_anchor = anchor;
    m_reach = reach;
    m_band->setVisible(anchor.isValid());
    if (!anchor.isValid())
        return;
    const QRectF area = m_view->chart()->plotArea();
    const double step = area.width() / static_cast<double>(m_plot.points - 1);
    const auto first = static_cast<double>(pointOf(std::min(anchor, reach)));
    const auto last = static_cast<double>(pointOf(std::max(anchor, reach)));
    m_band->setGeometry(
        QRectF(area.left() + (first - 0.5) * step, area.top(), (last - first + 1) * step, area.height()).toRect());
}

void HistoryChart::openMarked() {
    const QDateTime since = std::min(m_anchor, m_reach);
    const QDateTime until = std::max(m_anchor, m_reach).addSecs(m_plot.stepSeconds);
    mark({}, {});
    Q_EMIT periodOpened(since, until);
}

void HistoryChart::takeMouse(const QMouseEvent& mouse) {
    const QRectF area = m_view->chart()->plotArea();
    const double share = std::clamp((mouse.position().x() - area.left()) / area.width(), 0.0, 1.0);
    const qsizetype point = std::lround(share * static_cast<double>(m_plot.points - 1));
    const QDateTime time = m_plot.startOf(point);
    const bool isDragging = m_anchor.isValid() && (mouse.buttons() | mouse.button()).testFlag(Qt::LeftButton);
    if (mouse.type() == QEvent::MouseButtonPress && mouse.button() == Qt::LeftButton)
        mark(time, time);
    else if (isDragging)
        mark(m_anchor, time);
    if (isDragging && mouse.type() == QEvent::MouseButtonRelease)
        openMarked();
    else
        QToolTip::showText(mouse.globalPosition().toPoint(), Qt::convertFromPlainText(valuesAt(point)), m_view);
}

bool HistoryChart::takeKey(const QKeyEvent& key) {
    if ((key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) && m_anchor.isValid()) {
        openMarked();
        return true;
    }
    if (key.key() != Qt::Key_Left && key.key() != Qt::Key_Right)
        return false;
    const qsizetype point = std::clamp<qsizetype>((m_reach.isValid() ? pointOf(m_reach) : m_plot.points) +
                                                      (key.key() == Qt::Key_Left ? -1 : 1),
                                                  0, m_plot.points - 1);
    const bool extends = key.modifiers().testFlag(Qt::ShiftModifier) && m_anchor.isValid();
    mark(extends ? m_anchor : m_plot.startOf(point), m_plot.startOf(point));
    QToolTip::showText(m_band->mapToGlobal(m_band->rect().bottomLeft()), Qt::convertFromPlainText(valuesAt(point)),
                       m_view);
    return true;
}

bool HistoryChart::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (m_plot.points == 0)
        return false;
    if (watched == m_view->viewport() &&
        (type == QEvent::MouseButtonPress || type == QEvent::MouseMove || type == QEvent::MouseButtonRelease)) {
        takeMouse(*static_cast<QMouseEvent*>(event));
        return true;
    }
    if (type == QEvent::FocusIn || type == QEvent::FocusOut) {
        const QDateTime latest = type == QEvent::FocusIn ? m_plot.startOf(m_plot.points - 1) : QDateTime();
        mark(latest, latest);
    }
    return type == QEvent::KeyPress && takeKey(*static_cast<QKeyEvent*>(event));
}

} // namespace signalbox::console
