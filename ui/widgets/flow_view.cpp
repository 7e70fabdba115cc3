#include "ui/widgets/flow_view.h"

#include "ui/theme/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace signalbox::console {
namespace {

/// Below this the names cannot be read, so a wider map scrolls.
constexpr double leastFittingScale = 0.75;

QPainterPath pathThrough(const QList<QPointF>& points) {
    QPainterPath path(points.value(0));
    for (qsizetype at = 1; at + 2 < points.size(); at += 3)
        path.cubicTo(points[at], points[at + 1], points[at + 2]);
    return path;
}

} // namespace

FlowView::FlowView() {
    setAccessibleName("Map");
    setScene(new QGraphicsScene(this));
    setFrameShape(QFrame::NoFrame);
    setStyleSheet("QGraphicsView { background: transparent; }");
    setDragMode(ScrollHandDrag);
    setTransformationAnchor(AnchorUnderMouse);
    setRenderHint(QPainter::Antialiasing);
}

void FlowView::setMap(const FlowMap& map, const FlowLayout& layout, const QString& focus) {
    const bool startsAnew = m_map.nodes.isEmpty() || focus != m_focus;
    m_map = map;
    m_layout = layout;
    m_focus = focus;
    m_edges.clear();
    const QFontMetricsF metrics(theme::font(11));
    for (qsizetype index = 0; index < map.edges.size(); ++index) {
        DrawnEdge edge{pathThrough(layout.curves[index]), {}};
        const FlowMap::Edge& flow = map.edges[index];
        // A rate stands at the end of its edge that it shares with fewer others. With no room at either, it is left
        // out.
        const bool fansIn = std::ranges::count(map.edges, flow.to, &FlowMap::Edge::to) >
                            std::ranges::count(map.edges, flow.from, &FlowMap::Edge::from);
        const double length = std::max(edge.path.length(), 1.0);
        for (const double along : {fansIn ? 24 : length - 30, fansIn ? length - 30 : 24, length / 2}) {
            QRectF label(0, 0, metrics.horizontalAdvance(formatRate(flow.perHour)) + theme::gap, 16);
            label.moveCenter(edge.path.pointAtPercent(edge.path.percentAtLength(along)));
            const auto covers = [&](const DrawnEdge& other) { return other.label.intersects(label); };
            if (flow.perHour > 0 && edge.label.isEmpty() && std::ranges::none_of(m_edges, covers))
                edge.label = label;
        }
        m_edges.append(edge);
    }
    setSceneRect(QRectF({}, layout.size).adjusted(-theme::margin, -theme::margin, theme::margin, theme::margin));
    m_isZoomed = m_isZoomed && !startsAnew;
    fitWidth();
    if (startsAnew)
        centerOn(layout.nodes.value(focus).center());
    viewport()->update();
}

void FlowView::fitWidth() {
    const double fitting =
        std::clamp((width() - theme::margin) / std::max(sceneRect().width(), 1.0), leastFittingScale, 1.0);
    if (!m_isZoomed && !qFuzzyCompare(fitting, transform().m11()))
        setTransform(QTransform::fromScale(fitting, fitting));
}

void FlowView::drawBackground(QPainter* painter, const QRectF& exposed) {
    for (qsizetype index = 0; index < m_edges.size(); ++index) {
        if (m_edges[index].path.controlPointRect().adjusted(-8, -8, 8, 8).intersects(exposed))
            drawEdge(*painter, index);
    }
    const theme::Colours& colours = theme::colours();
    painter->setFont(theme::font(11));
    for (qsizetype index = 0; index < m_edges.size(); ++index) {
        const QRectF& label = m_edges[index].label;
        if (!label.intersects(exposed))
            continue;
        painter->setPen(colours.border);
        painter->setBrush(colours.surface);
        painter->drawRoundedRect(label, 8, 8);
        painter->setPen(colours.info);
        painter->drawText(label, Qt::AlignCenter, formatRate(m_map.edges[index].perHour));
    }
    for (auto node = m_layout.nodes.cbegin(); node != m_layout.nodes.cend(); ++node) {
        if (node->adjusted(-2, -2, 2, 2).intersects(exposed))
            drawNode(*painter, node.key());
    }
}

void FlowView::drawEdge(QPainter& painter, qsizetype index) const {
    const FlowMap::Edge& edge = m_map.edges[index];
    const theme::Colours& colours = theme::colours();
    const QColor colour = m_map.nodes[edge.to].tone == Tone::Bad ? colours.bad
                          : edge.perHour > 0                     ? colours.accent
                                                                 : colours.faint;
    const double width = edge.perHour > 0 ? 1.25 + std::log10(static_cast<double>(edge.perHour)) / 4 : 1;
    painter.strokePath(m_edges[index].path, QPen(colour, width, edge.isAwaited ? Qt::DashLine : Qt::SolidLine));
    const QPointF tip = m_edges[index].path.currentPosition();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{tip, tip + QPointF(-7, -3.5), tip + QPointF(-7, 3.5)});
}

void FlowView::drawNode(QPainter& painter, const QString& id) const {
    const FlowMap::Node node = m_map.nodes[id];
    const theme::Colours& colours = theme::colours();
    const QRectF box = m_layout.nodes[id];
    const bool isMarked = node.tone >= Tone::Warning;
    const double radius = node.kind == "event" ? box.height() / 2 : 6;
    painter.setPen(id == m_focus ? QPen(colours.accent, 2)
                                 : QPen(isMarked ? theme::colourOf(node.tone) : colours.strong));
    for (const QColor& ground : {colours.surface, isMarked ? theme::tintOf(node.tone) : colours.window}) {
        painter.setBrush(ground);
        painter.drawRoundedRect(box, radius, radius);
    }
    const auto write = [&](const QString& text, const QFont& font, const QColor& colour, double top) {
        const QRectF line(box.left() + theme::roomy + 2, box.top() + top, box.width() - theme::wide + 2, 18);
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(line, Qt::AlignVCenter,
                         QFontMetricsF(font).elidedText(shortened(text, 200), Qt::ElideMiddle, line.width()));
    };
    write(node.name, theme::font(13, QFont::Medium), colours.text, 5);
    write(node.state.isEmpty() ? node.kind : node.kind + " · " + node.state, theme::font(11),
          node.tone == Tone::Neutral ? colours.muted : theme::colourOf(node.tone), 22);
}

QString FlowView::nodeAt(const QPoint& point) const {
    for (auto node = m_layout.nodes.cbegin(); node != m_layout.nodes.cend(); ++node) {
        if (node->contains(mapToScene(point)))
            return node.key();
    }
    return {};
}

Link FlowView::linkAt(const QPoint& point) const {
    for (qsizetype index = 0; index < m_edges.size(); ++index) {
        if (m_edges[index].label.contains(mapToScene(point)))
            return m_map.edges[index].rows;
    }
    return {};
}

void FlowView::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = event->pos();
    QGraphicsView::mousePressEvent(event);
}

void FlowView::mouseReleaseEvent(QMouseEvent* event) {
    QGraphicsView::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton ||
        (event->pos() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance())
        return;
    if (const QString id = nodeAt(event->pos()); !id.isEmpty())
        Q_EMIT nodeChosen(id);
    else if (const Link rows = linkAt(event->pos()))
        Q_EMIT linkOpened(rows);
}

void FlowView::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier))
        return QGraphicsView::wheelEvent(event);
    m_isZoomed = true;
    const double zoom = std::clamp(transform().m11() * std::pow(1.0015, event->angleDelta().y()), 0.1, 2.0);
    setTransform(QTransform::fromScale(zoom, zoom));
}

void FlowView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    fitWidth();
}

bool FlowView::viewportEvent(QEvent* event) {
    if (const auto* move = dynamic_cast<QMouseEvent*>(event); move && move->buttons() == Qt::NoButton)
        viewport()->setCursor(!nodeAt(move->pos()).isEmpty() || linkAt(move->pos()) ? Qt::PointingHandCursor
                                                                                    : Qt::OpenHandCursor);
    if (event->type() != QEvent::ToolTip)
        return QGraphicsView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString name = m_map.nodes.value(nodeAt(help->pos())).name;
    QToolTip::showText(help->globalPos(), name.isEmpty() ? QString() : Qt::convertFromPlainText(name), this);
    return true;
}

} // namespace signalbox::console
