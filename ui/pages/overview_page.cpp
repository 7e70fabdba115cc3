#include "models/status/overview.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/executions.h"
#include "ui/dialogs/apply_dialog.h"
#include "ui/dialogs/emit_dialog.h"
#include "ui/dialogs/pause_dialog.h"
#include "ui/pages/channel_table.h"
#include "ui/pages/findings_view.h"
#include "ui/pages/page.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/history_chart.h"
#include "ui/widgets/range_buttons.h"
#include "ui/widgets/tile.h"

#include <QScrollArea>

namespace signalbox::console {
namespace {

ColumnsOf<OpenWorkRow> openWorkColumns() {
    using enum Column::Kind;
    return {{&OpenWorkRow::subject, "Of", Text, 140},
            {"count", &OpenWorkRow::amount, "How much", Text, 120},
            {"waits_for", [](const OpenWorkRow& work) { return inWords(work.waitsFor); }, "Waits for", Text, 120},
            {&OpenWorkRow::oldest, "Oldest", Span, 92},
            {&OpenWorkRow::trend, "The backlog", Text, 200}};
}

ColumnsOf<WorkerRow> workerColumns(const Clock& clock) {
    using enum Column::Kind;
    const auto seen = [&clock](const WorkerRow& worker) { return clock.relative(toQDateTime(worker.seenAt)); };
    return {{&WorkerRow::id, "Worker", Code, 150},         {&WorkerRow::state, "State", Badge, 76},
            {&WorkerRow::host, "Host", Text, 72},          {&WorkerRow::version, "Version", Text, 60},
            {"load", &WorkerRow::load, "Load", Text, 220}, {&WorkerRow::queues, "Queues", Text, 60},
            {&WorkerRow::startedAt, "Since", Time, 112},   {"seen", seen, "Last sign", Time, 96}};
}

class OverviewPage : public Page {
public:
    explicit OverviewPage(const Shell& shell)
        : Page(shell, "Overview", "Is everything moving, and what needs you?"), m_loader(session().reads()),
          m_ranges(new RangeButtons([this] { refreshAfterAction(); })), m_welcome(new EmptyState("signalbox")),
          m_board(new QScrollArea), m_findings(new FindingsView(shell)) {
        header()->addWidget(m_ranges);
        body()->addWidget(m_welcome, 1);
        body()->addWidget(m_board, 1);
        m_welcome->hide();
        // On a bad day the findings take the room of what is below them.
        m_board->setWidget(new QWidget);
        m_board->widget()->setObjectName("page");
        m_board->setWidgetResizable(true);
        m_board->setFocusPolicy(Qt::NoFocus);
        m_board->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        QBoxLayout* board = makeColumn(m_board->widget(), 0, theme::roomy);
        buildWelcome();
        board->addWidget(m_findings);
        for (const Command& command : m_findings->commands())
            addCommand(m_findings->buttons(), command);
        buildTiles(*board);
        buildCharts(*board);
        buildTables(*board);
        connect(&m_loader, &Loader::failed, this, &OverviewPage::showError);
    }

private:
    void buildWelcome() {
        m_welcome->say("No events yet", "Emit one from SQL with select signalbox.emit_event('invoice.paid', '{}'), or "
                                        "begin with one of these.");
        QBoxLayout* buttons = m_welcome->buttons();
        for (const Shell::Invitation& invitation : shell().invitations)
            addCommand(buttons,
                       {.text = invitation.text, .run = invitation.accept, .changes = false, .role = "primary"});
        addCommand(buttons, {.text = "Apply a file…", .run = [this] { askToApplyFiles(shell(), this); }});
        addCommand(buttons, {.text = "Emit…", .run = [this] { askToEmit(shell(), this, {}); }});
    }

    void buildTiles(QBoxLayout& board) {
        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        board.addLayout(row);
        const auto add = [&](const QString& title, const std::function<void()>& open) {
            auto* tile = new Tile(title);
            row->addWidget(tile);
            connect(tile, &Tile::clicked, this, open);
            return tile;
        };
        m_rate = add("Events/s", [this] { shell().go(EventFilter{}); });
        m_oldest = add("Oldest queued", [this] {
            shell().go(m_overview.slowest() ? m_overview.slowest()->place() : backlogOf("internal"));
        });
        m_hits = add("Dedupe hits", [this] { shell().go(DedupeHitFilter{}); });
        m_waiting = add("Waiting", [this] { shell().go(WaitFilter{}); });
        m_alive = add("Workers", [this] {
            m_board->ensureWidgetVisible(m_workers);
            m_workers->setFocus();
            m_workers->selectRow(0);
        });
        setFocusProxy(m_rate);
    }

    void buildCharts(QBoxLayout& board) {
        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        board.addLayout(row, 5);
        const auto add = [&](const QString& title, int share) {
            auto* chart = new HistoryChart(title, session().clock());
            chart->setMinimumHeight(168);
            row->addWidget(chart, share);
            connect(chart, &HistoryChart::periodOpened, this, [this](const QDateTime& since, const QDateTime& until) {
                shell().go(EventFilter{.since = toTimestamp(since), .until = toTimestamp(until)});
            });
            return chart;
        };
        m_traffic = add("Traffic per second", 8);
        m_backlog = add("Backlog and lag", 5);
    }

    void buildTables(QBoxLayout& board) {
        using enum Column::Kind;
        m_channels = makeTable("Channels", channelColumns());
        leadToChannels(*m_channels, shell());
        const auto backlog = [](const QueueRow& queue) { return backlogOf(queue.name); };
        using Queue = ColumnOf<QueueRow>;
        const auto running = [](const QueueRow& queue) {
            return Link(ExecutionFilter{.queue = queue.name, .status = {ExecutionState::Running}});
        };
        m_queues = makeTable<QueueRow>(
            "Queues", {{&QueueRow::name, "Queue", Text, 72},
                       {"state", &QueueRow::state, "State", Badge, 84},
                       Queue(&QueueRow::depth, "Depth", Number, 72).leadingTo(backlog),
                       Queue(&QueueRow::running, "Running", Number, 72, Column::Shown::IfRoom).leadingTo(running),
                       Queue(&QueueRow::oldest, "Oldest", Span, 84).leadingTo(backlog)});
        m_openWork = makeTable("Open work", openWorkColumns());
        m_workers = makeTable("Workers", workerColumns(session().clock()));
        m_openWork->setPlaceholder("No event, execution or delivery is open.");
        m_channels->setPlaceholder("Channels appear here once they are defined, on the Definitions page.");
        m_workers->setPlaceholder("None is alive. Start one with signalboxctl worker.");
        connect(m_openWork, &RecordView::rowOpened, this, [this] {
            if (const auto work = m_openWork->current())
                shell().go(work->place());
        });

        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        row->addWidget(flowCard(m_channels, "channel"), 8);
        row->addWidget(flowCard(m_queues, "queue"), 5);
        board.addLayout(row);
        board.addWidget(cardAround(m_openWork));
        board.addWidget(cardAround(m_workers));
    }

    static Card* cardAround(RecordView* table) {
        auto* card = new Card(table->accessibleName());
        card->body()->addWidget(table);
        card->body()->addStretch();
        card->body()->setContentsMargins(0, 0, 0, theme::tight);
        return card;
    }

    template <typename Item>
    Card* flowCard(Table<Item>* table, const QString& noun) {
        Card* card = cardAround(table);
        for (const bool paused : {false, true}) {
            table->addAction(addCommand(
                card->header(), {.text = (paused ? "Resume " : "Pause ") + noun + "…",
                                 .run = [=, this] { askToPauseOrResume(shell(), this, *table->current()); },
                                 .applies = [=] { return table->current() && table->current()->paused == paused; },
                                 .role = "flat"}));
        }
        return card;
    }

    void refresh() override {
        if (!m_loader.isBusy())
            refreshAfterAction();
    }

    void refreshAfterAction() override {
        m_loader.load([range = RangeButtons::range()](Reader& reader) { return Overview::read(reader, range); },
                      [this](const Overview& overview) { take(overview); });
    }

    void take(const Overview& overview) {
        m_overview = overview;
        showError({});
        // In this order, as the window would grow to hold both.
        const QWidgetList parts{m_welcome, m_board};
        parts[overview.isUnused() ? 1 : 0]->hide();
        parts[overview.isUnused() ? 0 : 1]->show();
        m_ranges->setVisible(!overview.isUnused());
        m_findings->take(overview);
        m_channels->setRows(overview.channels);
        m_queues->setRows(overview.queues);
        m_openWork->setRows(overview.openWork);
        m_workers->setRows(overview.workers);
        const int beside = std::clamp(static_cast<int>(overview.queues.size()), 5, 8);
        m_channels->fitRows(2, beside);
        m_queues->fitRows(2, 8);
        m_openWork->fitRows(2, 8);
        m_workers->fitRows(2, 8);
        m_traffic->setPlot(overview.plots.traffic);
        m_backlog->setPlot(overview.plots.backlog);
        showFigures();
        updateCommands();
    }

    void showFigures() {
        const Totals& totals = m_overview.totals;
        const TrafficPlots& plots = m_overview.plots;
        const double rate = static_cast<double>(totals.emittedInTenSeconds) / 10;
        m_rate->setFigure({rate >= 100 || rate == 0 ? formatCount(qRound64(rate)) : QString::number(rate, 'f', 1),
                           formatCount(totals.emitted) + " in all", Tone::Neutral, plots.rateOf(Metric::Emitted)});
        const OpenWorkRow* slowest = m_overview.slowest();
        m_oldest->setFigure(
            {slowest ? formatSpan(slowest->oldest.count()) : "None",
             slowest ? formatCount(slowest->count) + " in " + toQString(slowest->subject) : "Nothing is held up",
             slowest && slowest->oldest > std::chrono::seconds(30) ? Tone::Warning : Tone::Neutral});
        const qint64 hits = totals.dedupeHits;
        const double share =
            100.0 * static_cast<double>(hits) / static_cast<double>(std::max(hits + totals.emitted, 1LL));
        m_hits->setFigure({formatCount(hits), QString::number(share, 'f', 1) + "% of all emits", Tone::Neutral,
                           plots.rateOf(Metric::DedupeHits)});
        m_waiting->setFigure({formatCount(totals.waits), "executions wait for an event"});
        const qint64 alive = std::ranges::count(m_overview.workers, WorkerState::Alive, &WorkerRow::state);
        const qint64 late = m_overview.livingWorkers() - alive;
        const qint64 lost = std::ssize(m_overview.workers) - alive - late;
        m_alive->setFigure({formatCount(alive) + " alive",
                            late > 0                         ? formatCount(late) + " late"
                            : lost > 0                       ? formatCount(lost) + " lost in the last day"
                            : session().engine().isRunning() ? "The engine runs here"
                                                             : "This console observes",
                            alive == 0 || late > 0 ? Tone::Warning : Tone::Neutral});
    }

    Loader m_loader;
    Overview m_overview;
    RangeButtons* m_ranges;
    EmptyState* m_welcome;
    QScrollArea* m_board;
    FindingsView* m_findings;
    Tile *m_rate = nullptr, *m_oldest = nullptr, *m_hits = nullptr, *m_waiting = nullptr, *m_alive = nullptr;
    HistoryChart *m_traffic = nullptr, *m_backlog = nullptr;
    Table<ChannelRow>* m_channels = nullptr;
    Table<QueueRow>* m_queues = nullptr;
    Table<OpenWorkRow>* m_openWork = nullptr;
    Table<WorkerRow>* m_workers = nullptr;
};

} // namespace

PageEntry overviewPage() {
    return {"overview", "Overview", makePage<OverviewPage>, leadsTo<OverviewPlace>};
}

} // namespace signalbox::console
