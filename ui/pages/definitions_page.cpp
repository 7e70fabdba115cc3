#include "ui/dialogs/apply_dialog.h"
#include "ui/dialogs/channel_test_dialog.h"
#include "ui/dialogs/definition_forms.h"
#include "ui/dialogs/emit_dialog.h"
#include "ui/dialogs/invoke_dialog.h"
#include "ui/dialogs/remove_task_dialog.h"
#include "ui/pages/editor_place.h"
#include "ui/pages/list_page.h"

#include <QMenu>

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
        using Kind = DefinitionKind;
        QMenu* files = addMenu("Files", "");
        files->addAction(addCommand(
            nullptr, {.text = "Apply files…", .run = [this] { askToApplyFiles(shell(), this); }, .changes = false}));
        files->addAction(addCommand(
            nullptr,
            {.text = "Apply a folder…", .run = [this] { askToApplyFolder(shell(), this); }, .changes = false}));
        files->addAction(addCommand(
            nullptr,
            {.text = "Export file…", .run = [this] { askToExportDefinitions(shell(), this); }, .changes = false}));
        QMenu* add = addMenu("Add", "primary");
        for (const Kind kind : {Kind::Event, Kind::Source, Kind::Channel, Kind::Route, Kind::Workflow, Kind::Schedule})
            add->addAction(addCommand(nullptr, {.text = labelOf(nameOf(kind)) + "…",
                                                .run = [=, this] { askToDefine(shell(), this, kind); }}));
    }

    QMenu* addMenu(const QString& name, const char* role) {
        QPushButton* button = makeButton(name + " ▾", role);
        button->setAccessibleName(name);
        button->setMenu(new QMenu(button));
        header()->addWidget(button);
        return button->menu();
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
        const auto isInFile = [](const Item& row) { return row.origin == Origin::File; };
        const auto form = [this](FormStart::Mode mode) {
            return [=, this](const Item& row) { askToDefine(shell(), this, row.kind, {mode, toQString(row.name)}); };
        };
        addItemCommand({"Edit…", "E"}, form(FormStart::Edit), isInFile);
        addItemCommand({"Duplicate…", "D"}, form(FormStart::Duplicate), isInFile);
        addItemCommand(
            {.text = "In the editor", .changes = false},
            [this](const Item& row) {
                shell().go(EditorPlace{nameOf(row.kind) + 's', row.name});
            },
            isInFile);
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
