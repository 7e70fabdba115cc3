#include "app/ctl/command.h"
#include "app/ctl/json_input.h"
#include "app/ctl/long_work.h"
#include "app/ctl/output.h"
#include "signalbox/events/event_import.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

struct EmitCommandOptions {
    std::string name;
    std::optional<std::string> payload;
    std::optional<std::string> dedupeKey;
    std::optional<std::string> metadata;
    std::string file;
    std::string dedupeField;
    bool json = false;
};

Json countsOf(const ImportReport& report) {
    return {{"stored", report.stored}, {"repeated", report.repeated}, {"refused", report.refused}};
}

int importFile(Session& session, const EmitCommandOptions& given) {
    const std::string fileName = given.file == "-" ? "standard input" : given.file;
    ImportOptions options{given.dedupeField, metadataArgument(given.metadata)};
    const Client client(session.database());

    LongWork work;
    options.progress = [&](const ImportReport& soFar) {
        work.report(soFar.bytesRead, soFar.bytesTotal,
                    fmt::format("line {}: {}", soFar.lastLine, countsInWords(countsOf(soFar))));
        return !work.stopRequested();
    };
    options.refused = [&](const RefusedLine& refusal) {
        work.clearLine();
        printNotice(printable(fmt::format("{}: line {}: {}", fileName, refusal.line, refusal.reason)));
    };
    const ImportReport report = importEvents(client, given.name, given.file, options);
    work.clearLine();

    if (report.stopped)
        printNotice(fmt::format("stopped after line {}", report.lastLine));
    else if (report.lastLine == 0)
        printNotice("warning: " + printable(fileName) + " holds no events");
    printEither(given.json, countsOf(report), countsInWords(countsOf(report)));
    return report.refused > 0 || report.stopped ? 1 : 0;
}

int emitEvents(Session& session, const EmitCommandOptions& given) {
    if (!given.file.empty())
        return importFile(session, given);
    const Json payload = payloadArgument(given.payload);
    const EmitOptions options{given.dedupeKey, metadataArgument(given.metadata)};
    const Emitted emitted = Client(session.database()).emitEvent(given.name, payload, options);
    if (emitted.repeated && !given.json)
        printNotice("dedupe hit: nothing was stored, and this is the first event's id");
    printEither(given.json, Json{{"id", emitted.id.text()}, {"repeated", emitted.repeated}}, emitted.id.text());
    return 0;
}

} // namespace

void declareEmit(const Command& program) {
    const Command command = program.add("emit", "Emit one event and print its id, or one for each object of a file",
                                        {"emit invoice.paid '{\"invoiceId\": \"inv-1\"}' --dedupe-key inv-1",
                                         "emit invoice.paid --file invoices.jsonl --dedupe-field invoiceId"});
    const auto options = std::make_shared<EmitCommandOptions>();
    command.take({.name = "NAME", .help = "The event name", .required = true, .mayBeEmpty = true}, options->name);
    command.take({"JSON", "The payload (default: {}); - reads it from standard input"}, options->payload);
    command.take({.name = "--dedupe-key",
                  .help = "A repeat stores nothing and prints the first id",
                  .value = "KEY",
                  .mayBeEmpty = true},
                 options->dedupeKey);
    command.take({"--metadata", "Passed on to executions and the events they emit", "JSON"}, options->metadata);
    command.take({.name = "--file",
                  .help = "JSON Lines or a JSON array; - is standard input",
                  .value = "FILE",
                  .excludes = {"JSON", "--dedupe-key"}},
                 options->file);
    command.take({.name = "--dedupe-field",
                  .help = "The field or dotted path with each event's dedupe key",
                  .needs = {"--file"}},
                 options->dedupeField);
    command.take({"--json", "Print the result as JSON"}, options->json);
    command.runs(options, emitEvents);
}

} // namespace signalbox::ctl
