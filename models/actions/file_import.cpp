#include "models/actions/file_import.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/oversight/importing/event_import.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/words.h"
#include <fmt/format.h>

namespace signalbox::console {

std::string FileImport::preview(const Operator& actor) const try {
    std::vector<std::string> events;
    std::vector<std::string> refusals;
    ImportOptions options = reading;
    options.inPlaceOfStoring = [&](const ImportedEvent& one) {
        constexpr std::size_t longestShown = 600;
        if (events.size() < eventsInAPreview)
            events.push_back(fmt::format("Line {}: {} {}{}{}", one.line, one.name,
                                         storableText(one.payload.dump(), longestShown),
                                         one.dedupeKey ? ", key " + storableText(*one.dedupeKey, 80) : "",
                                         one.metadata.isNull() ? "" : ", at " + one.metadata["occurred_at"].text()));
        return true;
    };
    options.refused = [&](const RefusedLine& refused) {
        if (refusals.size() < eventsInAPreview)
            refusals.push_back(fmt::format("Line {} is refused: {}", refused.line, refused.reason));
    };
    options.progress = [](const ImportReport& soFar) { return soFar.lastLine == 0; };
    std::vector<std::string> lines = importEvents(Client(actor.forReading()), event, path, options).remarks;
    for (std::string& remark : lines)
        remark.insert(0, "Note: ");
    lines.insert(lines.end(), refusals.begin(), refusals.end());
    lines.insert(lines.end(), events.begin(), events.end());
    return lines.empty() ? "The file holds no events." : joined(lines, "\n");
} catch (const InvalidInput& mistake) {
    return std::string("The file cannot be read so: ") + mistake.what();
}

Report FileImport::operator()(const Operator& actor, Progress& progress) const {
    Report report;
    ImportOptions options = reading;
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
    report.remarks.insert(report.remarks.begin(), result.remarks.begin(), result.remarks.end());
    report.tone = result.stopped || result.refused > 0 ? Tone::Warning : Tone::Good;
    report.lines = {{result.stored, "stored", EventFilter{.name = event}},
                    {result.repeated, "repeated", DedupeHitFilter{.name = event}},
                    {result.refused, "refused"}};
    return report;
}

} // namespace signalbox::console
