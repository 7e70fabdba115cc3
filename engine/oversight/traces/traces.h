#pragma once

#include "signalbox/oversight/queries/audit.h"
#include "signalbox/oversight/queries/definitions.h"
#include "signalbox/oversight/queries/effect_parts.h"
#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/event_parts.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/executions.h"
#include "signalbox/oversight/queries/problems.h"
#include "signalbox/oversight/queries/schedules.h"
#include "signalbox/oversight/queries/sources.h"
#include "signalbox/oversight/queries/subjects.h"
#include "signalbox/oversight/traces/trace.h"
#include "signalbox/oversight/traces/witness.h"

namespace signalbox {

/// What a trace is read with, inside a snapshot.
struct TraceSource {
    Reader& reader;
    /// For what only the engine can say, such as the body of a request.
    const Database& database;
    Witness witness = {};
};

Trace traceOf(const TraceSource& source, const EventRow& row);
Trace traceOf(const TraceSource& source, const EffectRow& row);
Trace traceOf(const TraceSource& source, const ExecutionRow& row);
Trace traceOf(const TraceSource& source, const WaitRow& row);
Trace traceOf(const TraceSource& source, const DedupeHitRow& row);
Trace traceOf(const TraceSource& source, const InboxRow& row);
Trace traceOf(const TraceSource& source, const ProblemRow& row);
Trace traceOf(const TraceSource& source, const QuarantineRow& row);
Trace traceOf(const TraceSource& source, const ScheduleRow& row);
Trace traceOf(const TraceSource& source, const AuditRow& row);
Trace traceOf(const TraceSource& source, const DefinitionRow& row);
/// One timeline of the newest 200 events about something, and of all that came of them. Throws NotFound for a kind
/// that no event is about.
Trace storyOf(Reader& reader, const Subject& subject);

/// Links to their stories.
Trace::Section subjectsSection(Reader& reader, const SubjectsQuery& query);
/// `total is 250, wanted ≥ 1000` for each.
std::vector<std::string> describeDifferences(const std::vector<Difference>& differences);
/// What became of it, in a sentence.
Trace::Finding findingOfEffect(const EffectFacts& effect);
/// As entries of a timeline, with their latest attempts. Their decisions are lines of them, or entries of their own.
enum class Decisions { Within, Apart };
std::vector<Trace::Step> stepsOfEffects(Reader& reader, const std::vector<EffectFacts>& effects,
                                        Decisions placing = Decisions::Within);

} // namespace signalbox
