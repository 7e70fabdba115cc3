#pragma once

#include "models/common/wording.h"
#include "signalbox/oversight/queries/list.h"

#include <QMap>

namespace signalbox::console {

/// How events flow: from sources and schedules, through routes and workflows, to channels.
struct FlowMap {
    struct Node {
        /// Such as "route".
        QString kind = {};
        QString name = {};
        /// What is wrong with it, or else how busy it is. It may be empty.
        QString state = {};
        Tone tone = Tone::Neutral;
        Link rows = {};
        /// None if nothing defines it.
        std::optional<DefinitionKind> definition = {};

        bool operator==(const Node&) const = default;
    };
    struct Edge {
        QString from;
        QString to;
        /// A wait, a cancellation or a receipt, which starts nothing.
        bool isAwaited = false;
        /// 0 where nothing went lately, or it is not counted.
        qint64 perHour = 0;
        Link rows = {};

        bool operator==(const Edge&) const = default;
    };

    /// By id, which is a kind and a name.
    QMap<QString, Node> nodes;
    QList<Edge> edges;

    static FlowMap read(Reader& reader);
    /// Only what leads to this node, and what it leads to.
    FlowMap around(const QString& id) const;
    /// Whether they have the same nodes and edges, whatever their states and rates.
    bool hasShapeOf(const FlowMap& other) const;
    bool operator==(const FlowMap&) const = default;
};

/// "12/s", "40/min" or "3/h".
QString formatRate(qint64 perHour);

} // namespace signalbox::console
