#include "app/ctl/command.h"
#include "app/ctl/json_input.h"
#include "app/ctl/output.h"
#include "signalbox/core/typed_time.h"
#include "signalbox/oversight/queries/names.h"

namespace signalbox::ctl {
namespace {

struct TaskOptions {
    std::string task;
    std::optional<std::string> input;
    std::optional<std::string> dedupeKey;
    std::optional<std::string> metadata;
    std::string queue;
    std::optional<std::string> at;
    std::string note;
    bool json = false;
};

int invoke(Session& session, const TaskOptions& options) {
    const Json input = payloadArgument(options.input);
    InvokeOptions how{options.dedupeKey, metadataArgument(options.metadata), options.queue};
    if (options.at)
        how.at = parseTypedTime(*options.at, session.database().query("select signalbox.now()").value().timestamp(),
                                Towards::Future);
    // The engine would make a misspelt queue, and no worker might serve it.
    if (Reader& reader = session.reader(); !options.queue.empty())
        reader.snapshot([&] { requireName(reader, NameKind::Queue, options.queue); });
    const ExecutionId id = session.actor().queues().invoke(options.task, input, how, options.note);
    printEither(options.json, Json{{"id", id.text()}}, id.text());
    return 0;
}

int removeTask(Session& session, const TaskOptions& options) {
    session.actor().queues().removeTask(options.task, options.note);
    printEither(options.json, Json{{"removed", options.task}}, "removed the task " + options.task);
    return 0;
}

std::shared_ptr<TaskOptions> takeTask(const Command& command) {
    auto options = std::make_shared<TaskOptions>();
    command.take({.name = "TASK", .help = "Its name", .required = true}, options->task);
    command.take({"--note", "Why, for the audit log", "TEXT"}, options->note);
    command.take({"--json", "Print the result as JSON"}, options->json);
    return options;
}

} // namespace

void declareTasks(const Command& program) {
    const Command invoking =
        program.add("invoke", "Start a workflow or task without an event, and print the execution's id",
                    {"invoke chase-payment '{\"invoiceId\": \"inv-1\"}' --dedupe-key inv-1"});
    const auto options = takeTask(invoking);
    invoking.take({"JSON", "The input (default: {}); - reads it from standard input"}, options->input);
    invoking.take({"--dedupe-key", "A repeat starts nothing and prints the first id", "KEY"}, options->dedupeKey);
    invoking.take({"--metadata", "Passed on to the events that it emits", "JSON"}, options->metadata);
    invoking.take({"--queue", "In place of the task's own", "NAME"}, options->queue);
    invoking.take({"--at", "When it starts: an instant, a date, or a span from now such as 2h", "TIME"}, options->at);
    invoking.runs(options, invoke);

    const Command removing = program.add("remove-task", "Retire a C++ task, so that events no longer start it",
                                         {"remove-task await-payment --note 'replaced by a workflow'"});
    removing.runs(takeTask(removing), removeTask);
}

} // namespace signalbox::ctl
