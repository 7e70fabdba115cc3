#pragma once

#include "models/status/plot.h"

#include <QWidget>

namespace signalbox::console {

/// Lies over a chart's plot area. It draws a dashed line at each apply, and a band for each incident.
class ChartMarks : public QWidget {
public:
    ChartMarks(const Plot& plot, QWidget* parent);

    /// What is marked at a point of the plot.
    QStringList textsAt(qsizetype point) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Plot& m_plot;
};

} // namespace signalbox::console
