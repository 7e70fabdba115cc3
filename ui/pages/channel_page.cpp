#include "models/status/channel_report.h"
#include "signalbox/oversight/queries/effects.h"
#include "ui/dialogs/channel_test_dialog.h"
#include "ui/dialogs/definition_forms.h"
#include "ui/dialogs/mute_dialog.h"
#include "ui/dialogs/pause_dialog.h"
#include "ui/dialogs/reconcile_dialog.h"
#include "ui/pages/problem_table.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/history_chart.h"
#include "ui/widgets/range_buttons.h"
#include "ui/widgets/tile.h"
#include "ui/widgets/worst_first_box.h"

#include <QApplication>

namespace signalbox::console {
namespace {

class ChannelPage : public Page {
public:
    explicit ChannelPage(const Shell& shell)
        : Page(shell, "Channels", {}), m_loader(session().reads()),
          m_choice(new WorstFirstBox("Channel", [this](const std::string& name) { choose(name); })),
          m_empty(new EmptyState("channels")), m_board(new QWidget), m_state(new Banner), m_muted(new Banner) {
        // The database reads while the widgets are made.
        load();
        m_empty->say("No channel yet", "Add one on the Definitions page.");
        m_empty->hide();
        body()->addWidget(m_empty, 1);
        body()->addWidget(m_board, 1);
        QBoxLayout* board = makeColumn(m_board, 0, theme::roomy);
        m_state->setObjectName("state");
        board->addWidget(m_state);
        m_muted->setObjectName("muted");
        board->addWidget(m_muted);
        addCommand(static_cast<QBoxLayout*>(m_muted->layout()),
                   {"Unmute…", "U", [this] { askToUnmute(this->shell(), this, m_report.mutes); },
                    [this] { return !m_report.mutes.empty(); }});
        buildHeader();
        buildTiles(*board);
        buildCharts(*board);
        buildProblems(*board);
        setFocusProxy(m_choice);
        takeLogsDroppedOn(shell, this, [this] { return m_name; });
        connect(&m_loader, &Loader::failed, this, &ChannelPage::showError);
    }

    Link place() const override { return ChannelPlace{m_name}; }
    void open(const Link& link) override { choose(link.as<ChannelPlace>().value().name); }
    std::function<void()> bookmark() override {
        return [this, name = m_chosen] { choose(name); };
    }

private:
    void choose(const std::string& name) {
        m_chosen = name;
        load();
    }

    void buildHeader() {
        header()->insertWidget(2, m_choice);
        const auto offer = [this](Command command, const std::function<bool(const ChannelRow&)>& fits) {
            command.applies = [=, this] {
                const auto& channel = m_report.channel;
                return channel && channel->state != FlowState::Removed && fits(*channel);
            };
            command.hiddenUnlessItApplies = true;
            addCommand(header(), command);
        };
        const auto always = [](const ChannelRow&) { return true; };
        const auto pauseOrResume = [this] { askToPauseOrResume(shell(), this, *m_report.channel); };
        offer({"Edit…",
               {},
               [this] {
                   askToDefine(shell(), this, DefinitionKind::Channel, {FormStart::Edit, toQString(m_name)});
               }},
              always);
        offer({"Send a test…", "T", [this] { askToTestChannel(shell(), this, m_name); }}, always);
        offer({"Mute…", "M", [this] { askToMute(shell(), this, m_name); }}, always);
        offer({"Pause…", "P", pauseOrResume}, [](const ChannelRow& channel) { return !channel.paused; });
        offer({.text = "Resume…", .shortcut = "P", .run = pauseOrResume, .role = "primary"}, &ChannelRow::paused);
        header()->addWidget(new RangeButtons([this] { load(); }));
    }

    void buildTiles(QBoxLayout& board) {
        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        board.addLayout(row);
        const auto add = [&](const QString& title, const std::function<Link()>& rows) {
            auto* tile = new Tile(title);
            row->addWidget(tile);
            connect(tile, &Tile::clicked, this, [=, this] { shell().go(rows()); });
            return tile;
        };
        const auto with = [this](EffectStatus status) {
            return [=, this] { return EffectFilter{.channel = m_name, .status = {status}}; };
        };
        m_backlog = add("Backlog", with(EffectStatus::Pending));
        m_oldest = add("Oldest pending", [this] {
            return m_report.oldestPending.empty() ? Link() : linkToEffect(m_report.oldestPending);
        });
        m_delivered = add("Delivered", with(EffectStatus::Delivered));
        m_ambiguous = add("Ambiguous", with(EffectStatus::Ambiguous));
        m_failed = add("Failed", with(EffectStatus::Failed));
    }

    void buildCharts(QBoxLayout& board) {
        QBoxLayout* row = makeRow(nullptr, 0, theme::roomy);
        board.addLayout(row, 1);
        const auto add = [&](const QString& title, int share) {
            auto* chart = new HistoryChart(title, session().clock());
            row->addWidget(chart, share);
            connect(chart, &HistoryChart::periodOpened, this, [this](const QDateTime& since, const QDateTime& until) {
                shell().go(EffectFilter{
                    .channel = m_name, .triedSince = toTimestamp(since), .triedUntil = toTimestamp(until)});
            });
            return chart;
        };
        m_outcomes = add("Attempts", 9);
        m_codes = add("Reply codes", 7);
        m_latency = add("Latency", 6);
    }

    void buildProblems(QBoxLayout& board) {
        m_problems = makeTable("Problems of the channel", problemColumns(true));
        m_problems->setPlaceholder("Nothing on this channel is ambiguous or has failed.");
        auto* card = new Card("Problems");
        card->header()->setContentsMargins(theme::roomy, theme::gap, theme::gap, 0);
        card->header()->setSpacing(theme::gap);
        card->body()->setContentsMargins(0, 0, 0, theme::tight);
        card->body()->addWidget(m_problems);
        board.addWidget(card, 1);
        for (const Command& command : problemCommands(shell(), this, [this] { return m_problems->current(); }))
            m_problems->addAction(addCommand(card->header(), command));
        connect(m_problems, &RecordView::rowOpened, this, [this] {
            if (const auto problem = m_problems->current())
                shell().go(linkTo(problem->id));
        });
    }

    void refresh() override {
        // Nothing changes places under a question about it.
        if (QApplication::activeModalWidget())
            m_chosen = m_name;
        if (!m_loader.isBusy())
            load();
    }

    /// To act on a channel is to choose it.
    void refreshAfterAction() override { choose(m_name); }

    void load() {
        m_loader.load([name = m_chosen, range = RangeButtons::range()](
                          Reader& reader) { return ChannelReport::read(reader, name, range); },
                      [this](const ChannelReport& report) { take(report); });
    }

    void take(const ChannelReport& report) {
        m_report = report;
        showError({});
        (report.channel ? m_empty : m_board)->hide();
        (report.channel ? m_board : m_empty)->show();
        m_choice->setVisible(report.channel.has_value());
        if (report.channel) {
            m_name = report.channel->name;
            showChoices();
            showFigures(*report.channel);
            m_state->say(report.tone(), report.headline(session().clock()));
            m_muted->say(Tone::Warning, report.mutesInWords(session().clock()));
            m_outcomes->setPlot(report.plots.outcomes);
            m_codes->setPlot(report.plots.codes);
            m_latency->setPlot(report.plots.latency);
            m_problems->setRows(report.problems);
            if (!m_problems->current())
                m_problems->selectRow(0);
        }
        updateCommands();
    }

    void showChoices() {
        std::vector<WorstFirstBox::Entry> entries;
        for (const ChannelRow& channel : m_report.all)
            entries.push_back({channel.name, channel.state == FlowState::Active ? "" : toQString(nameOf(channel.state)),
                               toneOf(channel.state)});
        m_choice->take(entries, m_name);
    }

    void showFigures(const ChannelRow& channel) {
        const auto toneIfAny = [](std::int64_t count, Tone tone) { return count > 0 ? tone : Tone::Neutral; };
        const QDateTime oldest = toQDateTime(channel.oldestPendingAt);
        const Clock& clock = session().clock();
        m_backlog->setFigure(
            {formatCount(channel.pending), m_report.trend.isEmpty() ? "pending or being sent" : m_report.trend});
        m_oldest->setFigure(
            {oldest.isValid() ? formatSpan(oldest.msecsTo(clock.now())) : "None",
             oldest.isValid() ? "since " + clock.zoned(oldest).toString("MMM d HH:mm:ss") : "Nothing waits"});
        m_delivered->setFigure(
            {formatCount(channel.delivered), formatCount(channel.duplicateSuppressed) + " suppressed"});
        m_ambiguous->setFigure({formatCount(channel.ambiguous), "may or may not have arrived",
                                toneIfAny(channel.ambiguous, Tone::Warning)});
        m_failed->setFigure({formatCount(channel.failed), formatCount(channel.discarded) + " discarded",
                             toneIfAny(channel.failed, Tone::Bad)});
    }

    Loader m_loader;
    /// Empty for whichever is the worst.
    std::string m_chosen;
    /// The one on screen.
    std::string m_name;
    ChannelReport m_report;
    WorstFirstBox* m_choice;
    EmptyState* m_empty;
    QWidget* m_board;
    Banner* m_state;
    Banner* m_muted;
    Tile *m_backlog = nullptr, *m_oldest = nullptr, *m_delivered = nullptr, *m_ambiguous = nullptr, *m_failed = nullptr;
    HistoryChart *m_outcomes = nullptr, *m_codes = nullptr, *m_latency = nullptr;
    Table<ProblemRow>* m_problems = nullptr;
};

} // namespace

PageEntry channelPage() {
    return {"channels", "Channels", makePage<ChannelPage>, leadsTo<ChannelPlace>};
}

} // namespace signalbox::console
