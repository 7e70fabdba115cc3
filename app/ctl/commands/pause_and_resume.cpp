#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/queries/execution_parts.h"
#include "signalbox/oversight/queries/names.h"
#include "signalbox/oversight/queries/status.h"
#include "signalbox/oversight/queries/words.h"

namespace signalbox::ctl {
namespace {

struct FlowOptions {
    bool pauses = false;
    std::string name;
    std::string note;
    bool json = false;
};

template <Query Struct>
typename Struct::Row rowNamed(Session& session, NameKind kind, const std::string& name) {
    return session.read([&](Reader& reader) {
        requireName(reader, kind, name);
        const auto rows = readRows(reader, Struct{});
        return *std::ranges::find(rows, name, &Struct::Row::name);
    });
}

int reportFlow(const FlowOptions& options, const std::string& kind, std::int64_t backlog, const std::string& inWords) {
    printEither(options.json, Json{{kind, options.name}, {"paused", options.pauses}, {"backlog", backlog}},
                (options.pauses ? "paused the " : "resumed the ") + kind + ' ' + options.name + ", with " + inWords);
    return 0;
}

int switchChannel(Session& session, const FlowOptions& options) {
    const ChannelRow channel = rowNamed<ChannelsQuery>(session, NameKind::OpenChannel, options.name);
    if (options.pauses)
        session.actor().deliveries().pauseChannel(options.name, options.note);
    else
        session.actor().deliveries().resumeChannel(options.name, options.note);
    return reportFlow(options, "channel", channel.pending, words::count(channel.pending, "pending effect"));
}

int switchQueue(Session& session, const FlowOptions& options) {
    const QueueRow queue = rowNamed<QueuesQuery>(session, NameKind::Queue, options.name);
    session.actor().queues().setQueuePaused(options.name, options.pauses, options.note);
    return reportFlow(options, "queue", queue.depth,
                      words::count(queue.depth, queue.isInternal() ? "queued event" : "queued execution"));
}

int switchSchedule(Session& session, const FlowOptions& options) {
    session.reader().snapshot([&] { requireName(session.reader(), NameKind::Schedule, options.name); });
    session.actor().queues().setSchedulePaused(options.name, options.pauses, options.note);
    printEither(options.json, Json{{"schedule", options.name}, {"paused", options.pauses}},
                (options.pauses ? "paused the schedule " : "resumed the schedule ") + options.name);
    return 0;
}

void takeNoteAndJson(const Command& command, FlowOptions& options) {
    command.take({"--note", "Why, for the audit log", "TEXT"}, options.note);
    command.take({"--json", "Print the result as JSON"}, options.json);
}

void declareFlow(const Command& command, bool pauses, int (*run)(Session&, const FlowOptions&)) {
    const auto options = std::make_shared<FlowOptions>();
    options->pauses = pauses;
    command.take({.name = "NAME", .help = "Which one", .required = true}, options->name);
    takeNoteAndJson(command, *options);
    command.runs(options, run);
}

struct WaitOptions : FlowOptions {
    std::string event;
};

int resumeWait(Session& session, const WaitOptions& options) {
    const ExecutionId id(options.name);
    const EventId event(options.event);
    const auto execution = session.read([&](Reader& reader) { return readRow(reader, ExecutionFactsQuery{id}); });
    if (!execution)
        throw NotFound("there is no execution " + id.text());
    if (execution->waitStep.empty())
        throw Conflict("the execution " + id.text() + " waits for no event: it is " + nameOf(execution->state));
    session.actor().queues().resumeWait(id, execution->waitStep, event, options.note);
    printEither(options.json,
                Json{{"execution_id", id.text()}, {"step", execution->waitStep}, {"event_id", event.text()}},
                "resumed " + execution->task + " at its step " + execution->waitStep);
    return 0;
}

} // namespace

void declarePauseAndResume(const Command& program) {
    for (const bool pauses : {true, false}) {
        const std::string verb = pauses ? "pause" : "resume";
        const Command command = program.add(verb.c_str(),
                                            pauses ? "Pause a channel, a queue or a schedule"
                                                   : "Resume a channel, a queue, a schedule, or a wait with an event",
                                            {});
        declareFlow(command.add("channel", "A paused channel's effects stay pending",
                                {verb + " channel billing-hook --note 'their deploy'"}),
                    pauses, switchChannel);
        declareFlow(command.add("queue", "A paused queue starts no execution; internal dispatches no event",
                                {verb + " queue default"}),
                    pauses, switchQueue);
        declareFlow(command.add("schedule", "The ticks of a pause are not made up for", {verb + " schedule nightly"}),
                    pauses, switchSchedule);
        if (pauses)
            continue;
        const Command wait = command.add("wait", "End a wait with an event that its filter turned away",
                                         {"resume wait EXECUTION_ID --event EVENT_ID --note 'paid in dollars'"});
        const auto options = std::make_shared<WaitOptions>();
        wait.take({.name = "EXECUTION_ID", .help = "The execution that waits", .required = true}, options->name);
        wait.take({.name = "--event", .help = "An event of the awaited name", .value = "EVENT_ID", .required = true},
                  options->event);
        takeNoteAndJson(wait, *options);
        wait.runs(options, resumeWait);
    }
}

} // namespace signalbox::ctl
