#include "signalbox/oversight/actions/quarantine_actions.h"

#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/sources/quarantine.h"

namespace signalbox {
namespace {

constexpr std::size_t mostRefusalsTold = 20;

Target targetOfDelivery(const QuarantineRow& row) {
    return {std::to_string(row.id), "from " + row.source};
}

/// Tries each delivery by itself, so that one which still does not fit holds up no other.
Report admitEach(const Quarantine& quarantine, const Targets& targets, const std::optional<std::string>& note,
                 Progress& progress) {
    std::map<std::string, std::int64_t> byName;
    std::vector<std::string> remarks;
    std::int64_t fitting = 0;
    std::int64_t unfit = 0;
    const auto passOver = [&](std::int64_t id, const Error& why) {
        ++unfit;
        if (remarks.size() < mostRefusalsTold)
            remarks.push_back("Delivery " + std::to_string(id) + ": " + why.what());
    };
    const auto admit = [&](const Targets::Batch& batch) {
        for (const std::int64_t id : idsAs<std::int64_t>(batch)) {
            try {
                const Intake intake = quarantine.intakeOf(id);
                if (note)
                    quarantine.admit(id, intake, *note);
                for (const SourceEvent& event : intake.events)
                    ++byName[event.type];
                ++fitting;
            } catch (const InvalidInput& error) {
                passOver(id, error);
            } catch (const NotFound& error) {
                passOver(id, error);
            }
        }
    };
    Report report = targets.forEachBatch(progress, admit);
    for (const auto& [name, count] : byName)
        report.lines.push_back(
            {count, "as " + name, note ? Link(EventFilter{.name = name}) : Link(), Json{{"event", name}}});
    const std::string deliveries = words::count(fitting, "delivery", "deliveries");
    report.summary = (note ? "Admitted " + deliveries + '.' : "It would admit " + deliveries + '.') +
                     (unfit > 0 ? ' ' + words::count(unfit) + " cannot become events yet." : "") +
                     (report.unfinished ? ' ' + report.summary : "");
    report.tone = std::max(report.tone, unfit > 0 ? Tone::Warning : Tone::Good);
    report.remarks = std::move(remarks);
    report.changed = note ? fitting : 0;
    report.passedOver = unfit;
    return report;
}

} // namespace

ListAction<QuarantineFilter> admitAction() {
    BulkAction action{.title = "Admit {}",
                      .singular = "delivery",
                      .plural = "deliveries",
                      .consequence = "They are read again under today's definitions. Those that now fit become events, "
                                     "which may send messages, and the others stay.",
                      .button = "Admit"};
    action.preview = [](const Operator& actor, const Targets& targets, Progress& progress) {
        return admitEach({actor.forReading(), actor.name()}, targets, std::nullopt, progress);
    };
    action.run = [](const Operator& actor, const Targets& targets, const std::string& note, Progress& progress) {
        return admitEach({actor.forWriting(), actor.name()}, targets, note, progress);
    };
    return {action, targetOfDelivery};
}

ListAction<QuarantineFilter> discardQuarantinedAction() {
    const BulkAction action{.title = "Discard {}",
                            .singular = "delivery",
                            .plural = "deliveries",
                            .consequence = "They are deleted for good, and their senders will not send them again.",
                            .button = "Discard",
                            .isRisky = true,
                            .needsNote = true};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{Quarantine(actor.forWriting(), actor.name()).discard(idsAs<std::int64_t>(ids), note), {}};
    };
    return {action.inBatches("Discarded {}", step), targetOfDelivery};
}

} // namespace signalbox
