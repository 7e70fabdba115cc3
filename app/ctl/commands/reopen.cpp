#include "app/ctl/bulk.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/actions/effect_actions.h"
#include "signalbox/oversight/queries/search.h"

namespace signalbox::ctl {
namespace {

struct ReopenOptions : BulkOptions {
    std::optional<std::string> effect;
};

int reopen(Session& session, const ReopenOptions& options) {
    if (options.effect.has_value() == options.filters.anyGiven())
        throw UsageError("give an effect key or filters");
    if (!options.effect)
        return actOn(session, reopenAction(), options);
    if (options.confirmation.note.empty())
        throw UsageError("--note is required");

    const auto find = [&] { return session.read([&](Reader& reader) { return lookUp(reader, *options.effect); }); };
    const std::string key = find().effectKey;
    if (key.empty())
        throw NotFound("there is no effect with the key " + inQuotes(*options.effect));
    const BulkResult result = session.actor().deliveries().reopen({key}, options.confirmation.note);
    if (!result.skipped.empty())
        throw Conflict("the effect " + key + " cannot be reopened: " + result.skipped.front().reason);
    const std::string status = nameOf(find().effectStatus.value());
    printEither(options.confirmation.json, Json{{"effect_key", key}, {"status", status}},
                key + " is " + status + " again");
    return 0;
}

} // namespace

void declareReopen(const Command& program) {
    const Command command =
        program.add("reopen", "Undo \"mark delivered\" or \"discard\", for one effect or all that match filters",
                    {"reopen 0193b1c2-7a10-7c4e-9d52-3f8a61b0c7de:billing-hook --note 'it was another invoice'",
                     "reopen --channel billing-hook --text 'wrong log'"});
    const auto options = std::make_shared<ReopenOptions>();
    command.take({"EFFECT_KEY", "One effect, by its key or webhook-id. It is reopened at once"}, options->effect);
    options->declare<EffectFilter>(command);
    command.runs(options, reopen);
}

} // namespace signalbox::ctl
