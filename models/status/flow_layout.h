#pragma once

#include "models/status/flow_map.h"

#include <QRectF>

namespace signalbox::console {

/// Where a map's parts lie, from left to right, in pixels.
struct FlowLayout {
    QSizeF size;
    QMap<QString, QRectF> nodes;
    /// For each edge of the map: its start, and then three points for each cubic Bézier curve.
    QList<QList<QPointF>> curves;

    /// From any thread. Throws Error.
    static FlowLayout of(const FlowMap& map);
};

} // namespace signalbox::console
