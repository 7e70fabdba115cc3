#include "app/ctl/bulk.h"
#include "signalbox/oversight/actions/erasing.h"

namespace signalbox::ctl {
namespace {

struct EraseOptions : BulkOptions {
    std::string about;
    std::string field;
};

int erase(Session& session, const EraseOptions& options) {
    options.confirmation.check();
    if (!options.field.empty())
        return actOn(session, eraseFieldAction(options.field),
                     havingField(options.filters.resolve<EventFilter>(session), options.field), options.confirmation);
    const std::size_t equals = options.about.find('=');
    if (equals == std::string::npos)
        throw UsageError("give --about KIND=VALUE, such as customer=c-1042, or --field with filters");
    if (options.filters.anyGiven())
        throw UsageError("--about erases everything about someone, so no filter goes with it");
    const Subject subject{options.about.substr(0, equals), options.about.substr(equals + 1)};
    LongWork work;
    return conclude(session, eraseAboutAction(subject), targetsOf(subject), options.confirmation, work);
}

} // namespace

void declareErase(const Command& program) {
    const Command command =
        program.add("erase", "Erase everything about someone, or one field of events",
                    {"erase --about customer=c-1042",
                     "erase --name payment.made --field card.number --yes --note 'sent by mistake'"});
    const auto options = std::make_shared<EraseOptions>();
    command.take({"--about", "Everything that is about this one", "KIND=VALUE"}, options->about);
    command.take(
        {.name = "--field", .help = "This field of the events that match", .value = "FIELD", .excludes = {"--about"}},
        options->field);
    options->declare<EventFilter>(command);
    command.runs(options, erase);
}

} // namespace signalbox::ctl
