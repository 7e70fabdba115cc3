#include "app/ctl/bulk.h"
#include "app/ctl/json_input.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/actions/effect_actions.h"
#include "signalbox/oversight/queries/search.h"

namespace signalbox::ctl {
namespace {

struct ResolveOptions : BulkOptions {
    std::optional<std::string> effect;
    std::string as;
    std::optional<std::string> reply;
};

int resolve(Session& session, const ResolveOptions& options) {
    const auto as = enumNamed<Resolution>(options.as);
    const Parameter reply = options.reply ? toParameter(payloadArgument(options.reply)) : std::nullopt;
    if (reply && as != Resolution::Delivered)
        throw UsageError("--reply goes with --as delivered");
    if (!options.effect)
        return actOn(session, reply ? markDeliveredAction(*reply) : resolveAction(as), options);
    if (options.filters.anyGiven())
        throw UsageError("give an effect key or filters, not both");
    if (options.confirmation.note.empty())
        throw UsageError("--note is required");

    const SearchRow found = session.read([&](Reader& reader) { return lookUp(reader, *options.effect); });
    const std::string& key = found.effectStatus ? found.effectKey : *options.effect;
    session.database().query("select signalbox.resolve($1, $2, $3, $4, $5)", key, options.as, options.confirmation.note,
                             session.actor().name(), reply);
    printEither(options.confirmation.json, Json{{"effect_key", key}, {"resolved_as", options.as}},
                key + " resolved as " + options.as);
    return 0;
}

} // namespace

void declareResolve(const Command& program) {
    const Command command = program.add(
        "resolve", "Settle one ambiguous effect, or all that match filters",
        {"resolve 0193b1c2-7a10-7c4e-9d52-3f8a61b0c7de:billing-hook --as delivered --note 'it is in their log'",
         "resolve --channel billing-hook --code 502 --as resend"});
    const auto options = std::make_shared<ResolveOptions>();
    command.take({"EFFECT_KEY", "One effect, by its key or webhook-id. It is settled at once"}, options->effect);
    command.take(
        {.name = "--as", .help = "What to do", .required = true, .choices = {"delivered", "resend", "discard"}},
        options->as);
    command.take({"--reply", "For a call that is marked delivered: the reply that its step sees", "JSON"},
                 options->reply);
    options->declare<EffectFilter>(command);
    command.runs(options, resolve);
}

} // namespace signalbox::ctl
