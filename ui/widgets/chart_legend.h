#pragma once

#include "models/status/plot.h"

#include <QWidget>

namespace signalbox::console {

QColor colourOf(Plot::Colour colour);

/// The names of a plot's lines in their colours.
class ChartLegend : public QWidget {
public:
    void setLines(const QList<Plot::Line>& lines);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<Plot::Line> m_lines;
};

} // namespace signalbox::console
