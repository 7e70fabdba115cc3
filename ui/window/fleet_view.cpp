#include "ui/window/fleet_view.h"

#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

namespace signalbox::console {
namespace {

ColumnsOf<DatabaseRow> databaseColumns() {
    using enum Column::Kind;
    const auto healthOf = [](auto part) {
        return [part](const DatabaseRow& row) { return Cell(part(row.member.health)); };
    };
    const auto verdict = [](const Health& health) { return Cell({health.word().toStdString(), health.tone()}, {}); };
    const auto count = [](const Health& health) { return std::int64_t{std::ssize(health.findings)}; };
    const auto since = [](const Health& health) {
        return health.findings.empty() ? std::nullopt : health.findings.front().since;
    };
    return {{"name", [](const DatabaseRow& row) { return row.name; }, "Database", Text, 130},
            {"verdict", healthOf(verdict), "Verdict", Badge, 108},
            {"cause", healthOf(std::mem_fn(&Health::cause)), "The worst", Text, 420},
            {"findings", healthOf(count), "Findings", Number, 72},
            {"since", healthOf(since), "Since", Time, 112}};
}

} // namespace

FleetView::FleetView(Fleet& fleet, QWidget* parent)
    : QDialog(parent), m_fleet(fleet), m_table(new Table<DatabaseRow>("Databases", databaseColumns(), m_clock)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("All databases");
    resize(1040, 460);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    auto* card = new Card;
    card->body()->setContentsMargins(1, theme::tight, 1, theme::tight);
    card->body()->addWidget(m_table);
    QBoxLayout* buttons = makeRow();
    buttons->addWidget(plainLabel("Each saved database is looked at every five seconds.", "muted"), 1);
    const auto add = [&](const QString& text, const char* role, const std::function<void()>& run) {
        QPushButton* button = makeButton(text, role);
        button->setAutoDefault(false);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, run);
    };
    add("Close", "", [this] { reject(); });
    add("Open in a new window", "", [this] { choose(true); });
    add("Open", "primary", [this] { choose(false); });
    QBoxLayout* column = makeColumn(this, theme::wide, theme::roomy);
    column->addWidget(plainLabel(windowTitle(), "heading"));
    column->addWidget(card, 1);
    column->addLayout(buttons);
    connect(m_table, &RecordView::rowOpened, this, [this] { choose(false); });
    connect(&fleet, &Fleet::changed, this, &FleetView::showMembers);
    showMembers();
}

void FleetView::showMembers() {
    std::vector<DatabaseRow> rows;
    for (const Fleet::Member& member : m_fleet.members())
        rows.push_back({member.profile.name.toStdString(), member});
    m_table->setRows(rows);
    if (!m_table->current())
        m_table->selectRow(0);
}

void FleetView::choose(bool inNewWindow) {
    const std::optional<DatabaseRow> row = m_table->current();
    if (!row)
        return;
    // It can stay beside the windows that it opens.
    if (!inNewWindow)
        accept();
    Q_EMIT chosen(row->member, inNewWindow);
}

} // namespace signalbox::console
