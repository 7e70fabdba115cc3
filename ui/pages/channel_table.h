#pragma once

#include "models/tables/column.h"
#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/status.h"
#include "ui/shell/shell.h"
#include "ui/widgets/table.h"

namespace signalbox::console {

/// Enter or a double click opens the channel's page.
inline void leadToChannels(Table<ChannelRow>& table, const Shell& shell) {
    QObject::connect(&table, &RecordView::rowOpened, &table, [&table, go = shell.go] {
        if (const auto channel = table.current())
            go(ChannelPlace{channel->name});
    });
}

inline Cell stateOfChannel(const ChannelRow& row) {
    if (row.state == FlowState::Active && row.mutedUntil)
        return {Status("muted", Tone::Warning), "Some or all of its new deliveries are discarded"};
    return {row.state, row.hindrance()};
}

/// The table of channels by status, which the Overview and Deliveries share.
inline ColumnsOf<ChannelRow> channelColumns() {
    using enum Column::Kind;
    using enum Column::Shown;
    const auto count = [](std::int64_t ChannelRow::*member, EffectStatus status, int width,
                          Column::Shown shown = Always) {
        const auto effects = [status](const ChannelRow& row) {
            return Link(EffectFilter{.channel = row.name, .status = {status}});
        };
        return ColumnOf<ChannelRow>(member, labelOf(nameOf(status)), Number, width, shown)
            .leadingTo(effects, toneOf(status) >= Tone::Warning ? toneOf(status) : Tone::Neutral);
    };
    return {{&ChannelRow::name, "Channel", Text, 120},
            ColumnOf<ChannelRow>("state", stateOfChannel, "State", Badge, 84).leadingTo([](const ChannelRow& row) {
                return Link(ChannelPlace{row.name});
            }),
            {&ChannelRow::kind, "Kind", Text, 80, IfRoom},
            count(&ChannelRow::pending, EffectStatus::Pending, 76),
            count(&ChannelRow::delivered, EffectStatus::Delivered, 92),
            count(&ChannelRow::ambiguous, EffectStatus::Ambiguous, 88),
            count(&ChannelRow::duplicateSuppressed, EffectStatus::DuplicateSuppressed, 92),
            count(&ChannelRow::failed, EffectStatus::Failed, 68),
            count(&ChannelRow::discarded, EffectStatus::Discarded, 84, IfRoom)};
}

} // namespace signalbox::console
