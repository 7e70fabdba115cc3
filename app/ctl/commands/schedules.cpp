#include "app/ctl/command.h"
#include "app/ctl/json_input.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/queries/names.h"

namespace signalbox::ctl {

static void declareRun(const Command& program) {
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

static void declareSetAndRemove(const Command& program) {
    struct Options {
        Schedule schedule;
        std::optional<std::string> payload;
        std::string note;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    const Command both = program.add("schedule", "Keep schedules at run time, beside those of the definitions", {});
    const auto add = [&](const char* name, const char* summary, const char* example) {
        const Command command = both.add(name, summary, {example});
        command.take({.name = "NAME", .help = "Which one", .required = true}, options->schedule.name);
        command.take({"--note", "Why, for the audit log", "TEXT"}, options->note);
        command.take({"--json", "Print the result as JSON"}, options->json);
        return command;
    };
    const Command set = add("set", "Add or change one",
                            "schedule set renew-c1042 --cron '0 9 1 * *' --timezone Europe/Berlin --emit renewal.due");
    set.take({.name = "--cron", .help = "Minute, hour, day, month and weekday", .value = "CRON", .required = true},
             options->schedule.cron);
    set.take({.name = "--emit", .help = "The event's name", .value = "NAME", .required = true},
             options->schedule.event);
    set.take({"--timezone", "UTC, which is the default, or a place such as Europe/Berlin", "ZONE"},
             options->schedule.timezone);
    set.take({"--payload", "More for the event's payload", "JSON"}, options->payload);
    set.runs(options, [](Session& session, const Options& given) {
        Schedule schedule = given.schedule;
        schedule.payload = payloadArgument(given.payload);
        session.actor().queues().setSchedule(schedule, given.note);
        printEither(given.json, Json{{"set", schedule.name}}, "set the schedule " + schedule.name);
        return 0;
    });
    add("remove", "Remove one that was set at run time", "schedule remove renew-c1042")
        .runs(options, [](Session& session, const Options& given) {
            const std::string& name = given.schedule.name;
            if (!session.actor().queues().removeSchedule(name, given.note))
                throw NotFound("there is no schedule " + inQuotes(name));
            printEither(given.json, Json{{"removed", name}}, "removed the schedule " + name);
            return 0;
        });
}

void declareSchedules(const Command& program) {
    declareRun(program);
    declareSetAndRemove(program);
}

} // namespace signalbox::ctl
