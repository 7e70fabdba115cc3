#include "ui/pages/findings_view.h"

#include "signalbox/oversight/queries/problems.h"
#include "ui/dialogs/adopt_dialog.h"
#include "ui/dialogs/pause_dialog.h"
#include "ui/dialogs/run_engine_dialog.h"

#include <QHeaderView>

#include <algorithm>

namespace signalbox::console {
namespace {

constexpr int mostFindingsInView = 6;

/// One whose place is this page leads on to its rows.
Link placeOf(const FindingRow& finding) {
    return finding.place().as<OverviewPlace>() ? finding.rows() : finding.place();
}

ColumnsOf<FindingRow> findingColumns(const Clock& clock) {
    using enum Column::Kind;
    using Finding = ColumnOf<FindingRow>;
    const auto since = [&clock](const FindingRow& row) {
        return row.since ? "since " + clock.brief(toQDateTime(row.since)) : QString();
    };
    return {{&FindingRow::level, "Level", Badge, 100},
            Finding(&FindingRow::message, "What is wrong", Text, 760).leadingTo(placeOf),
            {"since", since, "Since", Time, 148}};
}

} // namespace

FindingsView::FindingsView(const Shell& shell)
    : m_shell(shell), m_verdict(new Banner), m_card(new Card),
      m_table(new Table<FindingRow>("Findings", findingColumns(shell.session.clock()), shell.session.clock())) {
    m_verdict->setObjectName("verdict");
    buttons()->setContentsMargins(theme::margin + theme::wide, theme::tight, theme::tight, theme::tight);
    buttons()->addStrut(30);
    m_table->horizontalHeader()->hide();
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_card->body()->setContentsMargins(0, theme::tight, 0, theme::tight);
    m_card->body()->addWidget(m_table);
    m_card->hide();
    QBoxLayout* column = makeColumn(this, 0, theme::tight);
    column->addWidget(m_verdict);
    column->addWidget(m_card);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(m_table, &RecordView::linkOpened, this, shell.go);
    connect(m_table, &RecordView::rowOpened, this, [this] {
        if (const auto finding = m_table->current())
            m_shell.go(placeOf(*finding));
    });
}

QBoxLayout* FindingsView::buttons() const {
    return static_cast<QBoxLayout*>(m_verdict->layout());
}

template <typename Row>
const Row* FindingsView::firstPaused(const std::vector<Row>& rows) const {
    const auto found = std::ranges::find(rows, true, &Row::paused);
    return found == rows.end() ? nullptr : &*found;
}

Link FindingsView::review() const {
    const std::vector<FindingRow>& findings = m_overview.findings;
    if (std::ranges::any_of(findings, &FindingRow::isAboutProblems) && findings.front().kind != FindingKind::TaskBehind)
        return ProblemFilter{};
    return findings.empty() ? Link() : placeOf(findings.front());
}

QList<Page::Command> FindingsView::commands() {
    const LocalEngine* engine = &m_shell.session.engine();
    QList<Page::Command> commands{
        {.text = "Adopt…",
         .run = [this] { askToAdopt(m_shell, this); },
         .applies =
             [this] {
                 return std::ranges::count(m_overview.findings, FindingKind::NotAdopted, &FindingRow::kind) > 0;
             }},
        {.text = "Run the engine here…",
         .run = [this] { askToRunEngine(m_shell, this); },
         .applies =
             [=, this] { return m_overview.livingWorkers() == 0 && !engine->isChanging() && !engine->isRunning(); }},
        {.text = "Resume the channel…",
         .run = [this] { askToPauseOrResume(m_shell, this, *firstPaused(m_overview.channels)); },
         .applies = [this] { return firstPaused(m_overview.channels) != nullptr; }},
        {.text = "Resume the queue…",
         .run = [this] { askToPauseOrResume(m_shell, this, *firstPaused(m_overview.queues)); },
         .applies = [this] { return firstPaused(m_overview.queues) != nullptr; }},
        {.text = "Review",
         .shortcut = "R",
         .run = [this] { m_shell.go(review()); },
         .applies = [this] { return static_cast<bool>(review()); },
         .changes = false,
         .role = "primary"}};
    for (Page::Command& command : commands)
        command.hiddenUnlessItApplies = true;
    return commands;
}

void FindingsView::take(const Overview& overview) {
    m_overview = overview;
    m_verdict->say(overview.tone(), overview.headline());
    m_table->setRows(overview.findings);
    m_table->fitRows(0, mostFindingsInView);
    m_card->setVisible(!overview.findings.empty());
}

} // namespace signalbox::console
