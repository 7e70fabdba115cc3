#include "ui/dialogs/apply_dialog.h"
#include "ui/dialogs/channel_dialog.h"
#include "ui/dialogs/channel_test_dialog.h"
#include "ui/dialogs/emit_dialog.h"
#include "ui/dialogs/event_dialog.h"
#include "ui/dialogs/invoke_dialog.h"
#include "ui/dialogs/remove_task_dialog.h"
#include "ui/dialogs/route_dialog.h"
#include "ui/dialogs/source_dialog.h"
#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

class DefinitionsPage : public ListPage<DefinitionFilter> {
public:
    explicit DefinitionsPage(const Shell& shell)
        : ListPage(shell, {.title = "Definitions", .subtitle = "", .icon = "definitions"},
                   {{&Item::kind, "Kind", Badge, 104},
                    {&Item::name, "Name", Text, 180},
                    {&Item::summary, "Summary", Text, 280},
                    {"origin", [](const Item& row) { return nameOf(row.origin); }, "Defined by", Text, 80, IfRoom}}) {
        filters().addChoice(&DefinitionFilter::kind, "Kind");
        filters().addText(&DefinitionFilter::text, "Name");
        copies(&Item::name);
        addHeaderCommands();
        addItemCommands();
    }

private:
    void addHeaderCommands() {
        const auto ask = [this](void (*dialog)(const Shell&, QWidget*)) {
            return [=, this] { dialog(shell(), this); };
        };
        addCommand(header(), {.text = "Define event…", .run = ask(askToDefineEvent)});
        addCommand(header(), {.text = "Add source…", .run = [this] { askToDefineSource(shell(), this); }});
        addCommand(header(), {.text = "Add channel…", .run = [this] { askToDefineChannel(shell(), this); }});
        addCommand(header(), {.text = "Add route…", .run = ask(askToAddRoute)});
        addCommand(header(), {.text = "Export file…", .run = ask(askToExportDefinitions), .changes = false});
        addCommand(header(), {.text = "Apply a file…", .run = ask(askToApplyFile), .role = "primary"});
    }

    void addItemCommands() {
        using Kind = DefinitionKind;
        const auto offer = [this](Command command, const QList<Kind>& kinds,
                                  const std::function<void(const Item&)>& run) {
            command.hiddenUnlessItApplies = true;
            addItemCommand(command, run, [kinds](const Item& row) { return kinds.contains(row.kind); });
        };
        offer({"Emit…"}, {Kind::Event}, [this](const Item& row) { askToEmit(shell(), this, toQString(row.name)); });
        offer({"Invoke…"}, {Kind::Workflow, Kind::Task},
              [this](const Item& row) { askToInvoke(shell(), this, row.name); });
        offer({"Send a test message…", "T"}, {Kind::Channel},
              [this](const Item& row) { askToTestChannel(shell(), this, row.name); });
        offer({"Edit…"}, {Kind::Channel},
              [this](const Item& row) { askToDefineChannel(shell(), this, toQString(row.name)); });
        offer({"Edit…"}, {Kind::Source},
              [this](const Item& row) { askToDefineSource(shell(), this, toQString(row.name)); });
        addItemCommand(
            {"Remove…"},
            [this](const Item& row) {
                if (row.kind == Kind::Task)
                    askToRemoveTask(shell(), this, row.name);
                else
                    askToRemoveDefinition(shell(), this, row.kind, toQString(row.name));
            },
            [](const Item& row) { return row.origin == Origin::File || row.kind == Kind::Task; });
    }

    // What the user has just added belongs on screen at once.
    void refreshAfterAction() override {
        ListPage::refreshAfterAction();
        model().reload();
    }
};

} // namespace

PageEntry definitionsPage() {
    return {"definitions", "Definitions", makePage<DefinitionsPage>, leadsTo<DefinitionFilter>};
}

} // namespace signalbox::console
