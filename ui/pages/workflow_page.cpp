#include "models/status/task_report.h"
#include "signalbox/oversight/queries/executions.h"
#include "ui/dialogs/invoke_dialog.h"
#include "ui/pages/page.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/history_chart.h"
#include "ui/widgets/range_buttons.h"
#include "ui/widgets/step_flow.h"
#include "ui/widgets/tile.h"
#include "ui/widgets/worst_first_box.h"

namespace signalbox::console {
namespace {

class WorkflowPage : public Page {
public:
    explicit WorkflowPage(const Shell& shell)
        : Page(shell, "Workflows", {}), m_loader(session().reads()),
          m_choice(new WorstFirstBox("Workflow", [this](const std::string& name) { choose(name); })),
          m_empty(new EmptyState("workflows")), m_board(new QWidget), m_state(new Banner), m_steps(new StepFlow) {
        // The database reads while the widgets are made.
        load();
        m_empty->say("No workflow yet", "Add one on the Definitions page. The tasks of C++ programs show here too.");
        m_empty->hide();
        body()->addWidget(m_empty, 1);
        body()->addWidget(m_board, 1);
        QBoxLayout* board = makeColumn(m_board, 0, theme::roomy);
        m_state->setObjectName("state");
        board->addWidget(m_state);
        header()->insertWidget(2, m_choice);
        addCommand(header(), {.text = "Invoke…",
                              .run = [this] { askToInvoke(this->shell(), this, name()); },
                              .applies = [this] { return m_report.task.has_value(); }});
        header()->addWidget(new RangeButtons([this] { load(); }));
        buildTiles(*board);
        buildSteps(*board);
        buildChartsAndLines(*board);
        setFocusProxy(m_choice);
        connect(&m_loader, &Loader::failed, this, &WorkflowPage::showError);
    }

    Link place() const override { return TaskPlace{name()}; }
    void open(const Link& link) override { choose(link.as<TaskPlace>().value().name); }
    std::function<void()> bookmark() override {
        return [this, chosen = m_chosen] { choose(chosen); };
    }

private:
    std::string name() const { return m_report.task ? m_report.task->name : ""; }

    void choose(const std::string& chosen) {
        m_chosen = chosen;
        load();
    }

    void buildTiles(QBoxLayout& board) {
        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        board.addLayout(row);
        const auto add = [&](const QString& title, const std::vector<ExecutionState>& states) {
            auto* tile = new Tile(title);
            row->addWidget(tile);
            connect(tile, &Tile::clicked, this,
                    [=, this] { shell().go(ExecutionFilter{.task = name(), .status = states}); });
            return tile;
        };
        using enum ExecutionState;
        m_backlog = add("Backlog", {Ready, Waiting});
        m_oldest = add("Oldest in it", {Ready, Waiting});
        m_started = add("Started", {});
        m_completed = add("Completed", {Completed});
        m_failed = add("Failed", {Failed});
    }

    void buildSteps(QBoxLayout& board) {
        auto* card = new Card;
        card->body()->setContentsMargins(theme::roomy, theme::roomy, theme::roomy, 0);
        card->body()->addWidget(m_steps);
        board.addWidget(card);
        connect(m_steps, &StepFlow::linkOpened, this, shell().go);
    }

    void buildChartsAndLines(QBoxLayout& board) {
        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        board.addLayout(row, 1);
        const auto add = [&](const QString& title, int share) {
            auto* chart = new HistoryChart(title, session().clock());
            row->addWidget(chart, share);
            connect(chart, &HistoryChart::periodOpened, this, [this](const QDateTime& since, const QDateTime& until) {
                shell().go(ExecutionFilter{.task = name(), .since = toTimestamp(since), .until = toTimestamp(until)});
            });
            return chart;
        };
        m_runs = add("Per minute", 9);
        m_backlogChart = add("Backlog and lag", 8);

        using enum Column::Kind;
        const auto key = [](const LineRow& line) { return line.name.empty() ? "(all)" : line.name; };
        const auto waited = [this](const LineRow& line) {
            return std::chrono::floor<Duration>(toTimestamp(session().clock().now()) - line.oldestAt);
        };
        m_lines = makeTable<LineRow>("Lines", {{"name", key, "Key", Text, 64},
                                               {&LineRow::inLine, "In line", Number, 64},
                                               {&LineRow::holding, "Slots", Number, 52},
                                               {"oldest", waited, "Oldest", Span, 92}});
        m_lines->setPlaceholder("No execution stands in line for a slot.");
        m_lines->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        connect(m_lines, &RecordView::rowOpened, this, [this] {
            if (const auto line = m_lines->current())
                shell().go(linkTo(std::optional(line->first)));
        });
        m_linesCard = new Card("Lines by concurrency key");
        m_linesCard->body()->setContentsMargins(0, 0, 0, theme::tight);
        m_linesCard->body()->addWidget(m_lines, 1);
        m_linesCard->setMinimumWidth(292);
        row->addWidget(m_linesCard, 7);
    }

    void refresh() override {
        if (!m_loader.isBusy())
            load();
    }
    void refreshAfterAction() override { choose(name()); }

    void load() {
        m_loader.load([chosen = m_chosen, range = RangeButtons::range(), now = toTimestamp(session().clock().now())](
                          Reader& reader) { return TaskReport::read(reader, chosen, range, now); },
                      [this](const TaskReport& report) { take(report); });
    }

    void take(const TaskReport& report) {
        m_report = report;
        showError({});
        (report.task ? m_empty : m_board)->hide();
        (report.task ? m_board : m_empty)->show();
        m_choice->setVisible(report.task.has_value());
        updateCommands();
        if (!report.task)
            return;
        std::vector<WorstFirstBox::Entry> entries;
        for (const TaskRow& task : report.all) {
            const FindingRow* finding = report.findingAbout(task.name);
            entries.push_back({task.name, finding ? toQString(nameOf(finding->level)) : "",
                               finding ? toneOf(finding->level) : Tone::Good});
        }
        m_choice->take(entries, name());
        m_state->say(report.tone(), report.headline(session().clock()));
        showFigures(*report.task);
        m_steps->take(report);
        m_runs->setPlot(report.plots.runs);
        m_backlogChart->setPlot(report.plots.backlog);
        m_lines->setRows(report.lines);
        m_linesCard->setVisible(report.task->concurrencyLimit.has_value());
    }

    void showFigures(const TaskRow& task) {
        const Clock& clock = session().clock();
        const QDateTime oldest = toQDateTime(task.oldestAt);
        const bool isBehind = oldest.isValid() && oldest.secsTo(clock.now()) > 30;
        const QString period = "in the last " + formatSpan(Duration(lengthOf(RangeButtons::range())).count());
        m_backlog->setFigure({formatCount(task.backlog),
                              task.trend.empty() ? "of " + formatCount(task.live) + " live" : toQString(task.trend),
                              isBehind ? Tone::Warning : Tone::Neutral});
        m_oldest->setFigure(
            {oldest.isValid() ? formatSpan(oldest.msecsTo(clock.now())) : "None",
             oldest.isValid() ? "since " + clock.zoned(oldest).toString("MMM d HH:mm:ss") : "Nothing is held up"});
        m_started->setFigure({formatCount(task.started), period});
        m_completed->setFigure({formatCount(task.completed), formatCount(task.cancelled) + " cancelled"});
        m_failed->setFigure({formatCount(task.failed), period, task.failed > 0 ? Tone::Bad : Tone::Neutral});
    }

    Loader m_loader;
    /// Empty for whichever is the worst.
    std::string m_chosen;
    TaskReport m_report;
    WorstFirstBox* m_choice;
    EmptyState* m_empty;
    QWidget* m_board;
    Banner* m_state;
    StepFlow* m_steps;
    Tile *m_backlog = nullptr, *m_oldest = nullptr, *m_started = nullptr, *m_completed = nullptr, *m_failed = nullptr;
    HistoryChart *m_runs = nullptr, *m_backlogChart = nullptr;
    Table<LineRow>* m_lines = nullptr;
    Card* m_linesCard = nullptr;
};

} // namespace

PageEntry workflowPage() {
    return {"workflows", "Workflows", makePage<WorkflowPage>, leadsTo<TaskPlace>};
}

} // namespace signalbox::console
