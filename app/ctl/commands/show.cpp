#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "app/ctl/trace_output.h"
#include "signalbox/oversight/queries/search.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/traces.h"

namespace signalbox::ctl {
namespace {

struct ShowOptions {
    std::string id;
    bool json = false;
};

struct Shown {
    std::string kind;
    Json row;
    Trace trace;
};

template <ListFilter Filter>
void addTraces(const TraceSource& source, const Link& link, const char* kind, std::vector<Shown>& shown) {
    if (const auto filter = link.as<Filter>()) {
        for (const auto& row : ListQuery<Filter>{*filter}.read(source.reader, {.limit = 2, .whole = true}).rows)
            shown.push_back({kind, rowAsJson(row), traceOf(source, row)});
    }
}

int show(Session& session, const ShowOptions& options) {
    const std::vector<Shown> found = session.read([&](Reader& reader) {
        const Link link = locate(reader, options.id);
        if (!link.opensFirstRow())
            throw NotFound(
                inQuotes(options.id) +
                (link ? " stands for many rows: use `signalboxctl list` with --name, --channel, --task or --id"
                      : " is no event, execution, effect key, webhook-id, Message-ID or dedupe key that is kept. "
                        "`signalboxctl list events --text TEXT` searches payloads"));
        const TraceSource source{reader, session.database()};
        std::vector<Shown> shown;
        addTraces<EventFilter>(source, link, "event", shown);
        addTraces<EffectFilter>(source, link, "effect", shown);
        addTraces<ExecutionFilter>(source, link, "execution", shown);
        addTraces<ProblemFilter>(source, link, "problem", shown);
        return shown;
    });
    const Shown& shown = found.at(0);
    if (found.size() > 1)
        printNotice(
            "this is the newest of several events with that dedupe key: `signalboxctl list events --id KEY` has all");
    if (options.json) {
        Json json{{"kind", shown.kind}, {shown.kind, shown.row}};
        addTrace(json, shown.trace);
        printResult(json.dump(2));
        return 0;
    }
    printTrace(words::label(shown.kind) + ' ' + shown.trace.title, shown.trace);
    return 0;
}

} // namespace

void declareShow(const Command& program) {
    const Command command = program.add("show", "Show all that happened to an event, an execution or an effect",
                                        {"show 0193b1c2-7a10-7c4e-9d52-3f8a61b0c7de", "show inv-4711 --json"});
    const auto options = std::make_shared<ShowOptions>();
    command.take(
        {.name = "ID",
         .help = "An event, execution or problem id, an effect key, a webhook-id, a Message-ID or a dedupe key",
         .required = true},
        options->id);
    command.take({"--json", "Print it as JSON, with nothing cut short"}, options->json);
    command.runs(options, show);
}

} // namespace signalbox::ctl
