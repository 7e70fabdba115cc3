#include "app/ctl/command.h"
#include "app/ctl/json_input.h"
#include "app/ctl/long_work.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/importing/event_import.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

struct EmitCommandOptions {
    std::optional<std::string> name;
    std::optional<std::string> payload;
    std::optional<std::string> dedupeKey;
    std::optional<std::string> metadata;
    std::string file;
    ImportOptions reading;
    std::string separator;
    std::string decimalMark;
    bool dryRun = false;
    bool json = false;
};

Json countsOf(const ImportReport& report) {
    return {{"stored", report.stored}, {"repeated", report.repeated}, {"refused", report.refused}};
}

int importFile(Session& session, const EmitCommandOptions& given) {
    const std::string fileName = given.file == "-" ? "standard input" : given.file;
    ImportOptions options = given.reading;
    options.metadata = metadataArgument(given.metadata);
    if (!given.separator.empty())
        options.separator = given.separator == "tab" ? '\t' : given.separator.front();
    if (!given.decimalMark.empty())
        options.decimalMark = given.decimalMark.front();
    Json firstEvents = Json::array();
    if (given.dryRun)
        options.inPlaceOfStoring = [&](const ImportedEvent& event) {
            if (firstEvents.items().size() < eventsInAPreview)
                firstEvents.push(event.asJson());
            return true;
        };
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
    const ImportReport report = importEvents(client, given.name.value_or(""), given.file, options);
    work.clearLine();

    if (report.stopped)
        printNotice(fmt::format("stopped after line {}", report.lastLine));
    else if (report.lastLine == 0)
        printNotice("warning: " + printable(fileName) + " holds no events");
    for (const std::string& remark : report.remarks)
        printNotice(printable(fileName + ": " + remark));
    if (given.dryRun) {
        for (const Json& event : given.json ? std::vector<Json>() : firstEvents.items())
            printResult(printable(event.dump()));
        printEither(
            given.json,
            {{"dry_run", true}, {"accepted", report.stored}, {"refused", report.refused}, {"first", firstEvents}},
            fmt::format("{} would be emitted, {} refused. Nothing was stored.", report.stored, report.refused));
    } else {
        printEither(given.json, countsOf(report), countsInWords(countsOf(report)));
    }
    return report.refused > 0 || report.stopped ? 1 : 0;
}

int emitEvents(Session& session, const EmitCommandOptions& given) {
    if (!given.name && given.reading.nameField.empty())
        throw UsageError("NAME is required, unless a file has each event's name in its --name-field");
    if (!given.file.empty())
        return importFile(session, given);
    const Json payload = payloadArgument(given.payload);
    const EmitOptions options{given.dedupeKey, metadataArgument(given.metadata)};
    const Emitted emitted = Client(session.database()).emitEvent(given.name.value_or(""), payload, options);
    if (emitted.repeated && !given.json)
        printNotice("dedupe hit: nothing was stored, and this is the first event's id");
    printEither(given.json, Json{{"id", emitted.id.text()}, {"repeated", emitted.repeated}}, emitted.id.text());
    return 0;
}

} // namespace

void declareEmit(const Command& program) {
    const Command command =
        program.add("emit", "Emit one event and print its id, or one for each row or object of a file",
                    {"emit invoice.paid '{\"invoiceId\": \"inv-1\"}' --dedupe-key inv-1",
                     "emit invoice.paid --file invoices.jsonl --dedupe-field invoiceId",
                     "emit --file history.csv --name-field type --time-field at --dry-run"});
    const auto options = std::make_shared<EmitCommandOptions>();
    command.take({.name = "NAME", .help = "The event name", .mayBeEmpty = true}, options->name);
    command.take({"JSON", "The payload (default: {}); - reads it from standard input"}, options->payload);
    command.take({.name = "--dedupe-key",
                  .help = "A repeat stores nothing and prints the first id",
                  .value = "KEY",
                  .mayBeEmpty = true},
                 options->dedupeKey);
    command.take({"--metadata", "Passed on to executions and the events they emit", "JSON"}, options->metadata);
    command.take({.name = "--file",
                  .help = "CSV, TSV, JSON Lines or a JSON array; - is standard input",
                  .value = "FILE",
                  .excludes = {"JSON", "--dedupe-key"}},
                 options->file);
    command.take({.name = "--dedupe-field",
                  .help = "The field or dotted path with each event's dedupe key",
                  .needs = {"--file"}},
                 options->reading.dedupeField);
    const auto ofFile = [&](const char* name, const char* help, const char* value, std::string& target,
                            std::vector<std::string> choices = {}) {
        command.take({.name = name, .help = help, .value = value, .choices = std::move(choices), .needs = {"--file"}},
                     target);
    };
    ofFile("--name-field", "The field with each event's name", "FIELD", options->reading.nameField);
    ofFile("--time-field", "The field with the time that the metadata keeps as occurred_at", "FIELD",
           options->reading.timeField);
    ofFile("--items", "The path of the list of events in a JSON document", "PATH", options->reading.items);
    ofFile("--separator", "Between a table's cells, if the file leaves that open", "SIGN", options->separator,
           {",", ";", "|", "tab"});
    ofFile("--decimal-mark", "In a table's numbers, if the file leaves that open", "SIGN", options->decimalMark,
           {".", ","});
    command.take({.name = "--dry-run",
                  .help = "Check the whole file, show its first events, and store nothing",
                  .needs = {"--file"}},
                 options->dryRun);
    command.take({"--json", "Print the result as JSON"}, options->json);
    command.runs(options, emitEvents);
}

} // namespace signalbox::ctl
