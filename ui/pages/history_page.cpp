#include "signalbox/oversight/traces/change_traces.h"
#include "ui/dialogs/apply_dialog.h"
#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

Cell changesIn(const AppliedRow& row) {
    QStringList parts;
    for (const auto& [count, word] :
         {std::pair(row.removed, " removed"), std::pair(row.changed, " changed"), std::pair(row.added, " added")}) {
        if (count > 0)
            parts.append(formatCount(count) + word);
    }
    return parts.join(", ");
}

class HistoryPage : public ListPage<RevisionFilter> {
public:
    explicit HistoryPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Definitions",
                    .icon = "definitions",
                    .emptyTitle = "Nothing has been applied yet",
                    .emptyText = "Each change of the definitions is kept here, and can be brought back.",
                    .isWorklist = true,
                    .name = "History"},
                   {{&Item::id, "Revision", Number, 76},
                    {&Item::appliedAt, "When", Time, 108},
                    {&Item::appliedBy, "Who", Text, 90},
                    {"changes", changesIn, "Changes", Text, 130},
                    {&Item::note, "Why", Text, 130},
                    {&Item::origin, "From", Text, 140, IfRoom}}) {
        filters().addText(&RevisionFilter::text, "Who, why or from");
        addItemCommand({.text = "Export file…", .changes = false}, [this](const Item& row) {
            askToExportDefinitions(this->shell(), this, static_cast<int>(row.id));
        });
        addItemCommand(
            {"Roll back to this…"},
            [this](const Item& row) { askToRollBack(this->shell(), this, static_cast<int>(row.id)); },
            [](const Item& row) { return !row.isLive; });
    }

private:
    void refreshAfterAction() override {
        ListPage::refreshAfterAction();
        showRows(toJson(filter()), true);
        model().reload();
    }
};

} // namespace

PageEntry historyPage() {
    return {"history", "History", makePage<HistoryPage>, leadsTo<RevisionFilter>};
}

} // namespace signalbox::console
