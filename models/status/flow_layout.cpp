#include "models/status/flow_layout.h"

#include <graphviz/gvc.h>

#include <mutex>

namespace signalbox::console {
namespace {

constexpr double nodeWidth = 164;
constexpr double nodeHeight = 44;
constexpr double pointsPerInch = 72;

/// Nodes go by their numbers, so that none of a user's text is in it.
QByteArray dotOf(const FlowMap& map) {
    const QStringList ids = map.nodes.keys();
    QString dot = QString("digraph { rankdir=LR; ranksep=0.95; nodesep=0.14; nslimit=4; nslimit1=4;"
                          " node [shape=box, fixedsize=true, label=\"\", width=%1, height=%2]; edge [dir=none, "
                          "tailport=e, headport=w];")
                      .arg(nodeWidth / pointsPerInch)
                      .arg(nodeHeight / pointsPerInch);
    for (qsizetype index = 0; index < ids.size(); ++index)
        dot += QString("n%1;").arg(index);
    for (qsizetype index = 0; index < map.edges.size(); ++index)
        dot += QString("n%1 -> n%2 [key=e%3];")
                   .arg(ids.indexOf(map.edges[index].from))
                   .arg(ids.indexOf(map.edges[index].to))
                   .arg(index);
    return (dot + '}').toUtf8();
}

} // namespace

FlowLayout FlowLayout::of(const FlowMap& map) {
    // Graphviz keeps its state in globals.
    static std::mutex alone;
    const std::scoped_lock lock(alone);
    static GVC_t* const context = gvContext();
    agseterr(AGMAX);
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(dotOf(map).constData()), agclose);
    if (!graph || gvLayout(context, graph.get(), "dot") != 0)
        throw Error("Graphviz could not lay out the map");

    const boxf bounds = GD_bb(graph.get());
    const auto placed = [&](const pointf& point) { return QPointF(point.x - bounds.LL.x, bounds.UR.y - point.y); };
    FlowLayout layout{
        {bounds.UR.x - bounds.LL.x, bounds.UR.y - bounds.LL.y}, {}, QList<QList<QPointF>>(map.edges.size())};
    const QStringList ids = map.nodes.keys();
    for (Agnode_t* node = agfstnode(graph.get()); node; node = agnxtnode(graph.get(), node)) {
        const QPointF corner = placed(ND_coord(node)) - QPointF(nodeWidth, nodeHeight) / 2;
        layout.nodes.insert(ids.at(QByteArray(agnameof(node) + 1).toInt()), {corner, QSizeF(nodeWidth, nodeHeight)});
        for (Agedge_t* edge = agfstout(graph.get(), node); edge; edge = agnxtout(graph.get(), edge)) {
            for (int point = 0; ED_spl(edge) && point < ED_spl(edge)->list->size; ++point)
                layout.curves[QByteArray(agnameof(edge) + 1).toInt()].append(placed(ED_spl(edge)->list->list[point]));
        }
    }
    gvFreeLayout(context, graph.get());
    // Between neighbouring columns there is nothing to go around, and many edges of one node then make a clean fan.
    for (qsizetype index = 0; index < map.edges.size(); ++index) {
        const QPointF from = layout.nodes[map.edges[index].from].center() + QPointF(nodeWidth / 2, 0);
        const QPointF to = layout.nodes[map.edges[index].to].center() - QPointF(nodeWidth / 2, 0);
        if (const double gap = to.x() - from.x(); gap > 0 && gap < nodeWidth)
            layout.curves[index] = {from, from + QPointF(gap / 3, 0), to - QPointF(gap, 0), to};
    }
    return layout;
}

} // namespace signalbox::console
