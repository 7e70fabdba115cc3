#include "app/ctl/bulk.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/actions/adoption.h"

namespace signalbox::ctl {
namespace {

struct AdoptOptions {
    std::string as;
    std::string note;
    bool json = false;
};

int adopt(Session& session, const AdoptOptions& options) {
    LongWork work;
    const Report report = adoptDatabase(session.actor(), options.as == "moved" ? Adoption::Moved : Adoption::Restored,
                                        options.note, work);
    work.clearLine();
    printEither(options.json, Json{{"adopted", !report.unfinished}, {"as", options.as}, {"ambiguous", report.changed}},
                report.summary);
    if (report.changed > 0)
        printNotice("They may have been sent after the backup. Settle them with: signalboxctl reconcile CHANNEL LOG");
    return report.unfinished ? 1 : 0;
}

} // namespace

void declareAdopt(const Command& program) {
    const Command command = program.add(
        "adopt", "Let a database send again that was restored, copied or moved",
        {"adopt --as restored --note 'from the nightly backup'", "adopt --as moved --note 'after pg_upgrade'"});
    const auto options = std::make_shared<AdoptOptions>();
    command.take({.name = "--as",
                  .help = "restored: what is pending may have been sent. moved: the old one has stopped, and nothing "
                          "was lost",
                  .required = true,
                  .choices = {"restored", "moved"}},
                 options->as);
    command.take({.name = "--note", .help = "What happened, for the audit log", .value = "TEXT", .required = true},
                 options->note);
    command.take({"--json", "Print the result as JSON"}, options->json);
    command.runs(options, adopt);
}

} // namespace signalbox::ctl
