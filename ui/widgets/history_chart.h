#pragma once

#include "models/common/clock.h"
#include "models/status/overview.h"
#include "ui/theme/theme.h"

#include <QWidget>

class QCategoryAxis;
class QChartView;
class QLineSeries;

namespace signalbox::console {

/// Lines over time. Pointing at it shows the values, and a click names the stretch of time under the pointer.
class HistoryChart : public QWidget {
    Q_OBJECT
public:
    struct Line {
        Metric metric;
        QString title;
        QColor theme::Colours::*colour;
        /// In milliseconds, on the right-hand axis.
        bool isSpan = false;
    };

    HistoryChart(const QString& name, QList<Line> lines, const Clock& clock);
    void setHistory(const History& history);
    /// The lines' names in their colours, for a card's header.
    QWidget* makeLegend() const;

Q_SIGNALS:
    void periodOpened(const QDateTime& since, const QDateTime& until);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void redraw();
    void labelTimes(qsizetype points);
    QDateTime startOf(qsizetype point) const;

    QList<Line> m_lines;
    const Clock& m_clock;
    History m_history;
    QChartView* m_view;
    QList<QLineSeries*> m_series;
    QCategoryAxis* m_times;
    QCategoryAxis* m_counts;
    QCategoryAxis* m_spans;
};

} // namespace signalbox::console
