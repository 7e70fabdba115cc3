#pragma once

#include "signalbox/oversight/queries/query.h"

namespace signalbox {

/// What the map is drawn from. A node's id is its kind, a space and its name; a workflow's kind is "task" here.

struct FlowNodeRow {
    std::string id;
    std::int64_t total = 0;
    std::optional<Timestamp> lastAt;
    std::int64_t troubles = 0;
    JsonText triggers;
    JsonText waitsFor;
};
BOOST_DESCRIBE_STRUCT(FlowNodeRow, (), (id, total, lastAt, troubles, triggers, waitsFor))

struct FlowNodesQuery {
    using Row = FlowNodeRow;
    static constexpr std::string_view file = "status/flow_nodes";
};
BOOST_DESCRIBE_STRUCT(FlowNodesQuery, (), ())

struct FlowRateRow {
    std::string source;
    std::string target;
    std::int64_t perHour = 0;
};
BOOST_DESCRIBE_STRUCT(FlowRateRow, (), (source, target, perHour))

struct FlowRatesQuery {
    using Row = FlowRateRow;
    static constexpr std::string_view file = "status/flow_rates";
};
BOOST_DESCRIBE_STRUCT(FlowRatesQuery, (), ())

} // namespace signalbox
