#include "models/actions/file_import.h"

#include "signalbox/events/event_import.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/words.h"

namespace signalbox::console {

Report FileImport::operator()(const Operator& actor, Progress& progress) const {
    Report report;
    ImportOptions options{dedupeField};
    options.progress = [&](const ImportReport& soFar) {
        progress.report(soFar.bytesRead, soFar.bytesTotal, words::count(soFar.stored) + " stored");
        return !progress.stopRequested();
    };
    options.refused = [&](const RefusedLine& refused) {
        if (report.remarks.size() < 1000)
            report.remarks.push_back("Line " + std::to_string(refused.line) + ": " + refused.reason);
    };
    const ImportReport result = importEvents(Client(actor.forWriting()), event, path, options);

    report.summary =
        result.stopped ? "Stopped after line " + words::count(result.lastLine) + '.' : "The file has been read.";
    report.tone = result.stopped || result.refused > 0 ? Tone::Warning : Tone::Good;
    report.lines = {{result.stored, "stored", EventFilter{.name = event}},
                    {result.repeated, "repeated", DedupeHitFilter{.name = event}},
                    {result.refused, "refused"}};
    return report;
}

} // namespace signalbox::console
