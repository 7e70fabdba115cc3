#include "signalbox/sources/quarantine.h"
#include "app/ctl/bulk.h"
#include "signalbox/oversight/actions/quarantine_actions.h"

#include <iostream>

namespace signalbox::ctl {

void declareQuarantine(const Command& program) {
    const Command quarantine =
        program.add("quarantine", "Read, admit or discard deliveries that could not become events", {});

    const Command read = quarantine.add("read", "Print a delivery's body as it came; `list quarantine` has the ids",
                                        {"quarantine read 17 > push.json"});
    const auto id = std::make_shared<std::string>();
    read.take({.name = "ID", .help = "The delivery's number", .required = true}, *id);
    read.runs(id, [](Session& session, const std::string& given) {
        const std::int64_t number = numberIn(given, "ID");
        std::cout << Quarantine(session.database(), {}).delivery(number).body;
        return 0;
    });

    actsOnFilters(quarantine.add("admit", "Make events of deliveries under today's definitions",
                                 {"quarantine admit --source github --yes --note 'commits are omitted now'"}),
                  admitAction());
    actsOnFilters(quarantine.add("discard", "Delete deliveries for good", {"quarantine discard --id 17"}),
                  discardQuarantinedAction());
}

} // namespace signalbox::ctl
