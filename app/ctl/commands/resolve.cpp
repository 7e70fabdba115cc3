#include "app/ctl/bulk.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/actions/effect_actions.h"
#include "signalbox/oversight/queries/search.h"

namespace signalbox::ctl {
namespace {

struct ResolveOptions : BulkOptions {
    std::optional<std::string> effect;
    std::string as;
};

int resolve(Session& session, const ResolveOptions& options) {
    const auto as = enumNamed<Resolution>(options.as);
    if (!options.effect)
        return actOn(session, resolveAction(as), options);
    if (options.filters.anyGiven())
        throw UsageError("give an effect key or filters, not both");
    if (options.confirmation.note.empty())
        throw UsageError("--note is required");

    const SearchRow found = session.read([&](Reader& reader) { return lookUp(reader, *options.effect); });
    const std::string& key = found.effectStatus ? found.effectKey : *options.effect;
    EffectLedger(session.database()).resolve(key, as, options.confirmation.note, session.actor().name());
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
    options->declare<EffectFilter>(command);
    command.runs(options, resolve);
}

} // namespace signalbox::ctl
