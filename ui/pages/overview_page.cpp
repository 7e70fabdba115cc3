#include "models/status/overview.h"
#include "signalbox/queries/events.h"
#include "signalbox/queries/executions.h"
#include "ui/dialogs/apply_dialog.h"
#include "ui/dialogs/emit_dialog.h"
#include "ui/dialogs/pause_dialog.h"
#include "ui/dialogs/run_engine_dialog.h"
#include "ui/pages/channel_table.h"
#include "ui/pages/page.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/history_chart.h"
#include "ui/widgets/tile.h"

#include <QButtonGroup>
#include <QSettings>

namespace signalbox::console {
namespace {

class OverviewPage : public Page {
public:
    explicit OverviewPage(const Shell& shell)
        : Page(shell, "Overview", "Is everything moving, and what needs you?"), m_loader(session().reads()),
          m_range(static_cast<ChartRange>(std::clamp(QSettings().value("chartRange").toInt(), 0, 2))),
          m_welcome(new EmptyState("signalbox")), m_board(new QWidget), m_verdict(new Banner) {
        body()->addWidget(m_welcome, 1);
        body()->addWidget(m_board, 1);
        m_welcome->hide();
        QBoxLayout* board = makeColumn(m_board, 0, theme::roomy);
        buildWelcome();
        buildRanges();
        buildVerdict(*board);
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
        addCommand(buttons, {.text = "Apply a file…", .run = [this] { askToApplyFile(shell(), this); }});
        addCommand(buttons, {.text = "Emit…", .run = [this] { askToEmit(shell(), this, {}); }});
    }

    void buildRanges() {
        m_ranges = new QButtonGroup(this);
        for (const char* text : {"5 min", "1 h", "24 h"}) {
            QPushButton* button = makeButton(text, "flat");
            button->setAccessibleName(QString("Charts over ") + text);
            button->setCheckable(true);
            m_ranges->addButton(button, static_cast<int>(m_ranges->buttons().size()));
            header()->addWidget(button);
        }
        m_ranges->button(static_cast<int>(m_range))->setChecked(true);
        connect(m_ranges, &QButtonGroup::idClicked, this, [this](int range) {
            m_range = static_cast<ChartRange>(range);
            QSettings().setValue("chartRange", range);
            refreshAfterAction();
        });
    }

    void buildVerdict(QBoxLayout& board) {
        m_verdict->setObjectName("verdict");
        m_verdict->layout()->setContentsMargins(theme::margin + theme::wide, theme::tight, theme::tight, theme::tight);
        board.addWidget(m_verdict);
        auto* buttons = static_cast<QBoxLayout*>(m_verdict->layout());
        buttons->addStrut(30);
        const auto offer = [&](Command command) {
            command.hiddenUnlessItApplies = true;
            addCommand(buttons, command);
        };
        offer({.text = "Run the engine here…",
               .run = [this] { askToRunEngine(shell(), this); },
               .applies =
                   [this] {
                       return m_overview.workers.empty() && !session().engine().isChanging() &&
                              !session().engine().isRunning();
                   }});
        offer({.text = "Resume the channel…",
               .run = [this] { askToPauseOrResume(shell(), this, *m_judged.pausedChannel); },
               .applies = [this] { return m_judged.pausedChannel.has_value(); }});
        offer({.text = "Resume the queue…",
               .run = [this] { askToPauseOrResume(shell(), this, *m_judged.pausedQueue); },
               .applies = [this] { return m_judged.pausedQueue.has_value(); }});
        offer({.text = "Review",
               .shortcut = "R",
               .run = [this] { shell().go(m_judged.review); },
               .applies = [this] { return static_cast<bool>(m_judged.review); },
               .changes = false,
               .role = "primary"});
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
        m_oldest = add("Oldest queued", [this] { shell().go(backlogOf(m_overview.slowestQueue())); });
        m_hits = add("Dedupe hits", [this] { shell().go(DedupeHitFilter{}); });
        m_waiting = add("Waiting", [this] { shell().go(WaitFilter{}); });
        m_alive = add("Workers", [this] {
            m_workers->setFocus();
            m_workers->selectRow(0);
        });
        setFocusProxy(m_rate);
    }

    void buildCharts(QBoxLayout& board) {
        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        board.addLayout(row, 5);
        const auto add = [&](const QString& title, int share, const QList<HistoryChart::Line>& lines) {
            auto* chart = new HistoryChart(title, lines, session().clock());
            auto* card = new Card(title);
            card->header()->addWidget(chart->makeLegend());
            card->body()->addWidget(chart);
            row->addWidget(card, share);
            connect(chart, &HistoryChart::periodOpened, this, [this](const QDateTime& since, const QDateTime& until) {
                shell().go(EventFilter{.since = toTimestamp(since), .until = toTimestamp(until)});
            });
            m_charts.append(chart);
        };
        add("Traffic per second", 8,
            {{Metric::Emitted, "Emitted", &theme::Colours::info},
             {Metric::DedupeHits, "Deduplicated", &theme::Colours::violet},
             {Metric::Delivered, "Delivered", &theme::Colours::good}});
        add("Backlog and lag", 5,
            {{Metric::Backlog, "Backlog", &theme::Colours::info},
             {Metric::LagMs, "Lag", &theme::Colours::warning, true}});
    }

    void buildTables(QBoxLayout& board) {
        using enum Column::Kind;
        m_channels = makeTable("Channels", channelColumns());
        using Queue = ColumnOf<QueueRow>;
        const auto running = [](const QueueRow& queue) {
            return Link(ExecutionFilter{.queue = queue.name, .status = {ExecutionState::Running}});
        };
        m_queues = makeTable<QueueRow>(
            "Queues", {{&QueueRow::name, "Queue", Text, 72},
                       {"state", &QueueRow::state, "State", Badge, 84},
                       Queue(&QueueRow::depth, "Depth", Number, 72).leadingTo(backlogOf),
                       Queue(&QueueRow::running, "Running", Number, 72, Column::Shown::IfRoom).leadingTo(running),
                       Queue(&QueueRow::oldest, "Oldest", Span, 84).leadingTo(backlogOf)});
        m_workers = makeTable<WorkerRow>("Workers", {{&WorkerRow::id, "Worker", Code, 160},
                                                     {&WorkerRow::queues, "Queues", Text, 64},
                                                     {&WorkerRow::startedAt, "Since", Time, 104}});
        m_channels->setPlaceholder("Channels appear here once they are defined, on the Definitions page.");
        m_workers->setPlaceholder("None is alive. Start one with signalboxctl worker.");

        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        QBoxLayout* side = makeColumn(nullptr, 0, theme::roomy);
        row->addWidget(flowCard(m_channels, "channel"), 8);
        row->addLayout(side, 5);
        side->addWidget(flowCard(m_queues, "queue"), 4);
        auto* workers = new Card;
        workers->body()->setContentsMargins(0, theme::tight, 0, theme::tight);
        workers->body()->addWidget(m_workers);
        side->addWidget(workers, 3);
        board.addLayout(row, 6);
    }

    template <typename Item>
    Card* flowCard(Table<Item>* table, const QString& noun) {
        auto* card = new Card(table->accessibleName());
        card->body()->addWidget(table);
        card->body()->setContentsMargins(0, 0, 0, theme::tight);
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
        m_loader.load([range = m_range](Reader& reader) { return Overview::read(reader, range); },
                      [this](const Overview& overview) { take(overview); });
    }

    void take(const Overview& overview) {
        m_overview = overview;
        m_judged = overview.verdict();
        showError({});
        // In this order, as the window would grow to hold both.
        (overview.isUnused() ? m_board : m_welcome)->hide();
        (overview.isUnused() ? m_welcome : m_board)->show();
        for (QAbstractButton* range : m_ranges->buttons())
            range->setVisible(!overview.isUnused());
        QStringList points = m_judged.points.mid(0, 4);
        if (m_judged.points.size() > points.size())
            points.append(formatCount(m_judged.points.size() - points.size()) + " more");
        m_verdict->say(m_judged.tone, points.join("  ·  "));
        m_channels->setRows(overview.channels);
        m_queues->setRows(overview.queues);
        m_workers->setRows(overview.workers);
        for (HistoryChart* chart : std::as_const(m_charts))
            chart->setHistory(overview.history);
        showFigures();
        updateCommands();
    }

    void showFigures() {
        const Totals& totals = m_overview.totals;
        const auto& series = m_overview.history.series;
        const double rate = static_cast<double>(totals.emittedInTenSeconds) / 10;
        m_rate->setFigure({rate >= 100 || rate == 0 ? formatCount(qRound64(rate)) : QString::number(rate, 'f', 1),
                           formatCount(totals.emitted) + " in all", Tone::Neutral, series[Metric::Emitted]});
        const QueueRow slowest = m_overview.slowestQueue();
        m_oldest->setFigure(
            {slowest.oldest ? formatSpan(slowest.oldest->count()) : "None",
             slowest.oldest ? formatCount(slowest.depth) + " in " + toQString(slowest.name) : "Every queue is empty",
             Overview::isBehind(slowest) ? Tone::Warning : Tone::Neutral});
        const qint64 hits = totals.dedupeHits;
        const double share =
            100.0 * static_cast<double>(hits) / static_cast<double>(std::max(hits + totals.emitted, 1LL));
        m_hits->setFigure({formatCount(hits), QString::number(share, 'f', 1) + "% of all emits", Tone::Neutral,
                           series[Metric::DedupeHits]});
        m_waiting->setFigure({formatCount(totals.waits), "executions wait for an event"});
        m_alive->setFigure({formatCount(std::ssize(m_overview.workers)) + " alive",
                            session().engine().isRunning() ? "The engine runs here" : "This console observes",
                            m_overview.workers.empty() ? Tone::Bad : Tone::Neutral});
    }

    Loader m_loader;
    ChartRange m_range;
    Overview m_overview;
    Verdict m_judged;
    EmptyState* m_welcome;
    QWidget* m_board;
    Banner* m_verdict;
    QButtonGroup* m_ranges = nullptr;
    Tile *m_rate = nullptr, *m_oldest = nullptr, *m_hits = nullptr, *m_waiting = nullptr, *m_alive = nullptr;
    QList<HistoryChart*> m_charts;
    Table<ChannelRow>* m_channels = nullptr;
    Table<QueueRow>* m_queues = nullptr;
    Table<WorkerRow>* m_workers = nullptr;
};

} // namespace

PageEntry overviewPage() {
    return {"overview", "Overview", makePage<OverviewPage>};
}

} // namespace signalbox::console
