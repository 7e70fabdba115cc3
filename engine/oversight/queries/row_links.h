#pragma once

#include "signalbox/oversight/queries/audit.h"
#include "signalbox/oversight/queries/definitions.h"
#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/executions.h"
#include "signalbox/oversight/queries/problems.h"
#include "signalbox/oversight/queries/revisions.h"
#include "signalbox/oversight/queries/schedules.h"
#include "signalbox/oversight/queries/sources.h"
#include "signalbox/oversight/queries/subjects.h"

namespace signalbox {

/// A link that opens just this row of its list, or the list if that cannot be asked for one row.
template <ListFilter Filter>
Link linkToRow(const typename Filter::Row& row) {
    constexpr std::chrono::microseconds instant(1);
    Filter filter;
    // clang-format off
    if constexpr (std::same_as<Filter, EventFilter>) filter.event = row.id;
    else if constexpr (std::same_as<Filter, EffectFilter>) return linkToEffect(row.effectKey, row.status);
    else if constexpr (std::same_as<Filter, ExecutionFilter>) filter.execution = row.id;
    else if constexpr (std::same_as<Filter, WaitFilter>) filter = {.execution = row.executionId, .name = row.eventName};
    else if constexpr (std::same_as<Filter, DedupeHitFilter>) filter = {.event = row.eventId, .since = row.hitAt, .until = row.hitAt + instant};
    else if constexpr (std::same_as<Filter, InboxFilter>) filter.message = row.id;
    else if constexpr (std::same_as<Filter, ProblemFilter>) filter.problem = row.id;
    else if constexpr (std::same_as<Filter, QuarantineFilter>) filter.delivery = row.id;
    else if constexpr (std::same_as<Filter, AuditFilter>) filter.entry = row.id;
    else if constexpr (std::same_as<Filter, ScheduleFilter>) filter.schedule = row.name;
    else if constexpr (std::same_as<Filter, DefinitionFilter>) filter = {.kind = {row.kind}, .name = row.name};
    else if constexpr (std::same_as<Filter, RevisionFilter>) filter.revision = row.id;
    else return filter;
    // clang-format on
    return Link::toRow(filter);
}

/// Whose payload or input has the fields of a row.
template <typename Row>
OriginQuery originOf(const Row& row) {
    OriginQuery origin;
    // clang-format off
    if constexpr (std::same_as<Row, EventRow>) origin.event = row.id;
    else if constexpr (requires { row.eventId; }) origin.event = row.eventId;
    if constexpr (std::same_as<Row, ExecutionRow>) origin.execution = row.id;
    else if constexpr (requires { row.executionId; }) origin.execution = row.executionId;
    // clang-format on
    return origin;
}

} // namespace signalbox
