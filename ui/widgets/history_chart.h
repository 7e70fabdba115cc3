#pragma once

#include "models/common/clock.h"
#include "ui/widgets/card.h"
#include "ui/widgets/chart_legend.h"
#include "ui/widgets/chart_marks.h"

class QCategoryAxis;
class QChartView;
class QKeyEvent;
class QLineSeries;
class QMouseEvent;

namespace signalbox::console {

/// A card with lines over time, which break where nothing is known. Pointing at it shows the values. A click or a drag
/// names a stretch of time, as do the arrow keys, with Shift, and Enter.
class HistoryChart : public Card {
    Q_OBJECT

public:
    HistoryChart(const QString& title, const Clock& clock);

    const Plot& plot() const { return m_plot; }
    void setPlot(const Plot& plot);

Q_SIGNALS:
    void periodOpened(const QDateTime& since, const QDateTime& until);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void redraw();
    void drawLine(const Plot::Line& line, QCategoryAxis* axis, qsizetype& seriesUsed);
    void labelTimes();

    void takeMouse(const QMouseEvent& mouse);
    bool takeKey(const QKeyEvent& key);
    qsizetype pointOf(const QDateTime& time) const;
    void mark(const QDateTime& anchor, const QDateTime& reach);
    void openMarked();
    QString valuesAt(qsizetype point) const;

    const Clock& m_clock;
    Plot m_plot;
    ChartLegend* m_legend;
    QChartView* m_view;
    ChartMarks* m_marks;
    QWidget* m_band;
    /// One for each unbroken stretch of a line. Those that are left over are empty.
    QList<QLineSeries*> m_series;
    QCategoryAxis* m_times;
    QCategoryAxis* m_left;
    QCategoryAxis* m_right;
    /// The starts of the first and the last marked step: times, because the chart moves on under a drag.
    QDateTime m_anchor;
    QDateTime m_reach;
};

} // namespace signalbox::console
