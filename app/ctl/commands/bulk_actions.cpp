#include "app/ctl/bulk.h"
#include "signalbox/oversight/actions/effect_actions.h"
#include "signalbox/oversight/actions/event_actions.h"
#include "signalbox/oversight/actions/execution_actions.h"

namespace signalbox::ctl {
namespace {

void declareRetryOfExecutions(const Command& retry) {
    struct Options : BulkOptions {
        bool latest = false;
        std::optional<std::string> from;
    };
    const Command command =
        retry.add("executions", "Let failed or cancelled executions go on from their first unfinished step",
                  {"retry executions --task chase-payment --status failed --latest",
                   "retry executions --task order --revision 12 --from charge"});
    const auto options = std::make_shared<Options>();
    options->declare<ExecutionFilter>(command);
    command.take({"--latest", "On today's version of the workflow, keeping finished steps of the same id and kind"},
                 options->latest);
    command.take(
        {"--from", "Run again from this step on today's version, also if completed. Nothing is sent twice", "STEP"},
        options->from);
    command.runs(options, [](Session& session, const Options& given) {
        if (given.from && !given.filters.anyGiven())
            throw UsageError("give filters such as --task and --since: this would run every execution again");
        if (given.from)
            return actOn(session, retryFromAction(*given.from), given);
        return actOn(session, given.latest ? retryOnLatestAction() : retryExecutionsAction(), given);
    });
}

void declareRedeliver(const Command& program) {
    const Command command =
        program.add("redeliver", "Send delivered or discarded effects again, on purpose and under the same id",
                    {"redeliver --channel billing-hook --since 2026-03-01T09:00Z --until 2026-03-01T11:00Z"});
    const auto options = std::make_shared<BulkOptions>();
    options->declare<EffectFilter>(command);
    command.runs(options, [](Session& session, const BulkOptions& given) {
        if (!given.filters.anyGiven())
            throw UsageError("give filters such as --channel and --since: this would send everything again");
        return actOn(session, redeliverAction(), given);
    });
}

struct DiscardOptions : BulkOptions {
    std::string what = "effects";
};

int discard(Session& session, const DiscardOptions& options) {
    return options.what == "effects" ? actOn(session, discardEffectsAction(), options)
                                     : actOn(session, discardDispatchAction(), options);
}

} // namespace

void declareBulkActions(const Command& program) {
    const Command retry = program.add("retry", "Retry failed effects, executions or dispatches", {});
    actsOnFilters(retry.add("effects", "Send failed effects again",
                            {"retry effects --channel billing-hook --code 401 --since 2h",
                             "retry effects --channel billing-hook --code 401 --since 2h --yes --note 'new token'"}),
                  retryEffectsAction());
    declareRetryOfExecutions(retry);
    actsOnFilters(retry.add("dispatches", "Dispatch events again whose dispatch failed", {"retry dispatches"}),
                  retryDispatchAction());

    declareRedeliver(program);

    const Command discarding =
        program.add("discard", "Give up on pending, failed or ambiguous effects, or on failed dispatches",
                    {"discard --channel pager --status pending --until 1h", "discard dispatches"});
    const auto options = std::make_shared<DiscardOptions>();
    discarding.take(
        {.name = "WHAT", .help = "What to discard (default: effects)", .choices = {"effects", "dispatches"}},
        options->what);
    options->declare<EffectFilter>(discarding);
    discarding.runs(options, discard);

    actsOnFilters(program.add("move", "Move live executions to today's version of their workflow",
                              {"move --task order --revision 12"}),
                  moveExecutionsAction());
    actsOnFilters(program.add("cancel", "Cancel executions", {"cancel --task chase-payment --text inv-4711"}),
                  cancelExecutionsAction());
    actsOnFilters(
        program.add("time-out", "End waits as if their time had run out", {"time-out --task chase-payment --until 7d"}),
        timeOutWaitsAction());
    const Command mark = program.add("mark", "Mark inbox messages read or unread", {});
    actsOnFilters(mark.add("read", "Mark inbox messages read", {"mark read --until 1d"}), markAction(InboxState::Read));
    actsOnFilters(mark.add("unread", "Mark inbox messages unread", {"mark unread --text inv-4711"}),
                  markAction(InboxState::Unread));
}

} // namespace signalbox::ctl
