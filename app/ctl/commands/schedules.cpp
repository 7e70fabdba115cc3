#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/queries/names.h"

namespace signalbox::ctl {

void declareRun(const Command& program) {
    struct Options {
        std::string name;
        std::string note;
        bool json = false;
    };
    const Command command = program.add("run", "Run a schedule now", {})
                                .add("schedule", "Emit its event once, also while it is paused. Its next tick stays",
                                     {"run schedule nightly"});
    const auto options = std::make_shared<Options>();
    command.take({.name = "NAME", .help = "Which one", .required = true}, options->name);
    command.take({"--note", "Why, for the audit log", "TEXT"}, options->note);
    command.take({"--json", "Print the result as JSON"}, options->json);
    command.runs(options, [](Session& session, const Options& given) {
        session.reader().snapshot([&] { requireName(session.reader(), NameKind::Schedule, given.name); });
        const EventId event = session.actor().queues().runSchedule(given.name, given.note);
        printEither(given.json, Json{{"schedule", given.name}, {"event_id", event.text()}}, event.text());
        return 0;
    });
}

} // namespace signalbox::ctl
