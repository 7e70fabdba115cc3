#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

class AuditPage : public ListPage<AuditFilter> {
public:
    explicit AuditPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Audit",
                    .subtitle = "Who did what, when and why",
                    .icon = "audit",
                    .emptyTitle = "No operator has acted yet",
                    .emptyText = "Every resolve, replay, pause and apply is recorded here, whether it came from a "
                                 "console, signalboxctl or SQL."},
                   {{&Item::at, "When", Time, 108},
                    {&Item::who, "Who", Text, 110},
                    {&Item::what, "Did what", Text, 300},
                    {&Item::note, "Why", Text, 120}}) {
        filters().addPeriod();
        filters().addText(&AuditFilter::text, "Name, action or note");
    }
};

} // namespace

PageEntry auditPage() {
    return {"audit", "Audit", makePage<AuditPage>, leadsTo<AuditFilter>};
}

} // namespace signalbox::console
