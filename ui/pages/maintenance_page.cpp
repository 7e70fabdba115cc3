#include "signalbox/oversight/queries/upkeep.h"
#include "ui/dialogs/adopt_dialog.h"
#include "ui/dialogs/maintenance_dialog.h"
#include "ui/dialogs/reclaim_dialog.h"
#include "ui/pages/page.h"

namespace signalbox::console {
namespace {

class MaintenancePage : public Page {
public:
    explicit MaintenancePage(const Shell& shell)
        : Page(shell, "Maintenance", "Daily runs keep the tables small"), m_loader(session().reads()),
          m_vacuum(new Banner) {
        using enum Column::Kind;
        using enum Column::Shown;
        using Run = MaintenanceRunRow;
        m_runs = makeTable<Run>("Runs", {{&Run::name, "Queue", Text, 90},
                                         {&Run::state, "Last run", Badge, 104},
                                         {&Run::lastAt, "At", Time, 108},
                                         {&Run::startedBy, "By", Text, 130, IfRoom},
                                         {&Run::removed, "Removed", Text, 220},
                                         {&Run::nextAt, "Next run in", Countdown, 104}});
        m_sizes = makeTable<TableSizeRow>("Tables", {{&TableSizeRow::name, "Table", Code, 200},
                                                     {&TableSizeRow::bytes, "Size", Bytes, 96},
                                                     {&TableSizeRow::liveRows, "Rows", Number, 100},
                                                     {&TableSizeRow::deadRows, "Dead rows", Number, 92},
                                                     {&TableSizeRow::vacuumedAt, "Vacuumed", Time, 108, IfRoom}});
        const auto events = [](const RetentionRow& row) { return row.name.empty() ? "Every other event" : row.name; };
        m_retention = makeTable<RetentionRow>("Retention", {{"name", events, "Event", Text, 130},
                                                            {&RetentionRow::retention, "Kept", Span, 72},
                                                            {&RetentionRow::dedupeWindow, "Key kept", Span, 80}});

        m_held = makeTable<HeldRow>("Kept past retention",
                                    {{&HeldRow::name, "For", Text, 180}, {&HeldRow::count, "Kept", Number, 84}});
        m_vacuum->setObjectName("vacuum");
        body()->addWidget(m_vacuum);
        body()->addWidget(cardOf(m_runs), 2);
        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        body()->addLayout(row, 5);
        row->addWidget(cardOf(m_sizes), 2);
        QBoxLayout* rules = makeColumn(nullptr, 0, theme::roomy);
        row->addLayout(rules, 1);
        rules->addWidget(cardOf(m_retention), 1);
        rules->addWidget(cardOf(m_held), 1);
        setFocusProxy(m_runs);

        addCommand(header(), {.text = "After a restore…", .run = [this] { askToAdopt(this->shell(), this); }});
        addCommand(header(), {.text = "Reclaim leases…", .run = [this] { askToReclaim(this->shell(), this); }});
        addCommand(
            header(),
            {.text = "Preview", .run = [this] { showMaintenancePreview(this->shell(), this); }, .changes = false});
        addCommand(header(),
                   {.text = "Run now…", .run = [this] { askToMaintain(this->shell(), this); }, .role = "primary"});
        connect(&m_loader, &Loader::failed, this, &MaintenancePage::showError);
    }

private:
    static Card* cardOf(RecordView* table) {
        auto* card = new Card(table->accessibleName());
        card->body()->setContentsMargins(0, 0, 0, theme::tight);
        card->body()->addWidget(table, 1);
        return card;
    }

    void refresh() override {
        if (!m_loader.isBusy() && (!m_sinceRead.isValid() || m_sinceRead.hasExpired(2900)))
            refreshAfterAction();
    }

    void refreshAfterAction() override {
        m_sinceRead.start();
        m_loader.load(Upkeep::read, [this](const Upkeep& upkeep) {
            showError({});
            m_runs->setRows(upkeep.runs);
            m_sizes->setRows(upkeep.tables);
            m_retention->setRows(upkeep.retention);
            m_held->setRows(upkeep.held);
            if (const auto& blocker = upkeep.vacuumBlocker)
                m_vacuum->say(Tone::Warning,
                              toQString(blocker->holder + " has been open for " + words::span(blocker->age) +
                                        " and holds back vacuum. The queue tables grow until it ends."));
            else
                m_vacuum->say(Tone::Good, "No long transaction holds back vacuum.");
        });
    }

    Loader m_loader;
    QElapsedTimer m_sinceRead;
    Banner* m_vacuum;
    Table<MaintenanceRunRow>* m_runs = nullptr;
    Table<TableSizeRow>* m_sizes = nullptr;
    Table<RetentionRow>* m_retention = nullptr;
    Table<HeldRow>* m_held = nullptr;
};

} // namespace

PageEntry maintenancePage() {
    return {"maintenance", "Maintenance", makePage<MaintenancePage>};
}

} // namespace signalbox::console
