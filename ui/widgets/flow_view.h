#pragma once

#include "models/status/flow_layout.h"

#include <QGraphicsView>
#include <QPainterPath>

namespace signalbox::console {

/// Draws a map. It can be dragged, and Ctrl with the wheel zooms.
class FlowView : public QGraphicsView {
    Q_OBJECT
public:
    FlowView();

    /// `focus` is the id of the node to mark. With another one, the view starts anew.
    void setMap(const FlowMap& map, const FlowLayout& layout, const QString& focus);
    const FlowMap& map() const { return m_map; }
    const FlowLayout& places() const { return m_layout; }

Q_SIGNALS:
    void nodeChosen(const QString& id);
    /// By a click on a rate.
    void linkOpened(const Link& link);

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct DrawnEdge {
        QPainterPath path;
        /// Of its rate. Empty without one.
        QRectF label;
    };

    void fitWidth();
    void drawEdge(QPainter& painter, qsizetype index) const;
    void drawNode(QPainter& painter, const QString& id) const;
    QString nodeAt(const QPoint& point) const;
    Link linkAt(const QPoint& point) const;

    FlowMap m_map;
    FlowLayout m_layout;
    QList<DrawnEdge> m_edges;
    QString m_focus;
    QPoint m_pressedAt;
    bool m_isZoomed = false;
};

} // namespace signalbox::console
