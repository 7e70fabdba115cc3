#include "ui/pages/list_frame.h"

#include "ui/dialogs/long_text_dialog.h"
#include "ui/pages/views_button.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QHeaderView>
#include <QSettings>
#include <QSplitter>

namespace signalbox::console {

ListFrame::ListFrame(const Shell& shell, ListSpec spec, const Columns& columns)
    : Page(shell, spec.title, spec.subtitle), m_spec(std::move(spec)),
      m_model(new KeysetModel(columns, session().reads(), session().clock())), m_filters(new FilterBar(session())),
      m_table(new LiveTable(m_spec.name, m_model)), m_empty(new EmptyState(m_spec.icon)),
      m_details(new TracePane(session().clock())), m_side(new QWidget), m_card(new Card), m_splitter(new QSplitter),
      m_detailLoader(session().reads()), m_payloadLoader(session().reads()) {
    QBoxLayout* above = makeRow();
    body()->addLayout(above);
    above->addWidget(m_filters, 1);
    above->addWidget(m_table->pill(), 0, Qt::AlignTop);
    m_table->pill()->hide();
    m_filters->addTool(new ViewsButton(shell, m_spec.name, *m_filters));
    body()->addWidget(m_card, 1);
    m_card->body()->setContentsMargins(0, theme::tight, 0, 0);
    m_card->body()->addWidget(m_splitter, 1);
    m_splitter->addWidget(m_table);
    m_splitter->addWidget(m_side);
    makeColumn(m_side, 0, 0)->addWidget(m_details);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(1);
    m_splitter->setOrientation(m_spec.hasDetailsBelow ? Qt::Vertical : Qt::Horizontal);
    m_splitter->setSizes({600, m_spec.hasDetailsBelow ? 520 : 440});
    m_details->setProperty("role", m_spec.hasDetailsBelow ? "below" : "");
    m_splitter->restoreState(QSettings().value("splitters/" + m_spec.name).toByteArray());
    m_side->hide();
    makeColumn(m_table->viewport())->addWidget(m_empty);
    m_empty->hide();
    m_actions = m_card->addActionBar();
    buildActionBar();
    setFocusProxy(m_table);

    addCommand(nullptr,
               {.text = "Filter", .shortcut = "Ctrl+F", .run = [this] { m_filters->focusText(); }, .changes = false});
    connect(m_splitter, &QSplitter::splitterMoved, this,
            [this] { QSettings().setValue("splitters/" + m_spec.name, m_splitter->saveState()); });
    connect(m_filters, &FilterBar::changed, this, &ListFrame::applyFilters);
    m_table->horizontalHeader()->setSectionsClickable(true);
    // A click on a heading sorts, and selects nothing.
    disconnect(m_table->horizontalHeader(), SIGNAL(sectionPressed(int)), m_table, nullptr);
    disconnect(m_table->horizontalHeader(), SIGNAL(sectionEntered(int)), m_table, nullptr);
    connect(m_table->horizontalHeader(), &QHeaderView::sectionClicked, this, &ListFrame::sortBy);
    connect(m_model, &KeysetModel::statusChanged, this, &ListFrame::showStatus);
    connect(m_table, &RecordView::selectedRowsChanged, this, [this] { m_allMatching->setChecked(false); });
    // Queued, because a selection also changes in the middle of a change to the model.
    connect(m_table, &RecordView::selectedRowsChanged, this, &ListFrame::takeSelection, Qt::QueuedConnection);
    connect(m_table, &RecordView::rowOpened, this, [this] { m_details->setFocus(); });
    connect(m_details, &TracePane::linkOpened, this, shell.go, Qt::QueuedConnection);
    connect(m_details, &TracePane::longTextOpened, this,
            [this](const QString& title, const QString& text) { showLongText(this, title, text); });
    connect(m_details, &TracePane::copied, this, [say = shell.say](const QString& what) { say("Copied: " + what); });
    connect(&m_detailLoader, &Loader::failed, this, [this](const QString& message) {
        if (m_shownId != m_detailRow.id)
            m_details->setTrace({"The details cannot be read", {}, {{Tone::Bad, message.toStdString()}}}, false);
    });
}

void ListFrame::buildActionBar() {
    m_allMatching = new QCheckBox("All that match");
    m_allMatching->setShortcut(QKeySequence("Ctrl+Shift+A"));
    setPlainToolTip(m_allMatching, "Act on every row that the filters let through, loaded or not (Ctrl+Shift+A)");
    m_count = new ElidedLabel({}, "muted");
    m_count->setObjectName("count");
    m_actions->addWidget(m_allMatching);
    m_actions->addWidget(m_count, 1);
    connect(m_allMatching, &QCheckBox::toggled, this, &ListFrame::showCount);

    addCommand(m_actions, {.text = "Stop searching",
                           .run = [this] { m_model->stopScan(); },
                           .applies = [this] { return m_model->isLoading() && m_model->scans(); },
                           .changes = false,
                           .hiddenUnlessItApplies = true});
    addCommand(m_actions, {.text = "Search on",
                           .run = [this] { m_model->hasLoaded() ? m_model->loadBelow() : m_model->reload(); },
                           .applies = [this] { return m_model->isScanStopped(); },
                           .changes = false,
                           .hiddenUnlessItApplies = true});
    m_table->addAction(addCommand(nullptr, {.text = "Copy link", .run = shell().copyLink, .changes = false}));
    addRowCommand({.text = "Export…",
                   .shortcut = "Ctrl+S",
                   .run = [this] { askToExportRows(); },
                   .applies = [this] { return m_model->rowCount() > 0; },
                   .changes = false,
                   .role = "flat"});
}

bool ListFrame::hasOneRow() const {
    return !m_allMatching->isChecked() && m_table->selectedRecords().size() == 1;
}

void ListFrame::addRowCommand(const Command& command) {
    m_table->addAction(addCommand(m_actions, command));
}

Records ListFrame::selection() const {
    Records rows = m_table->selectedRecords();
    std::ranges::stable_sort(rows, {}, &Record::ownPlace);
    return rows;
}

void ListFrame::askToExportRows() {
    std::optional<std::vector<std::string>> ids;
    if (!isForAllMatching() && !selection().isEmpty()) {
        ids.emplace();
        std::ranges::transform(idsOf(selection()), std::back_inserter(*ids), &QString::toStdString);
    }
    askToExport(shell(), this, m_spec.name, exporter(ids),
                ids ? "Export " + countOf(std::ssize(*ids), "selected row") : "Export all rows that match");
}

void ListFrame::offerPayload() {
    m_payload = new PayloadTree;
    auto* side = static_cast<QBoxLayout*>(m_side->layout());
    side->addWidget(m_payload);
    m_payload->hide();
    QBoxLayout* tabs = makeRow(nullptr, theme::tight, theme::tight);
    side->insertLayout(0, tabs);
    auto* group = new QButtonGroup(this);
    for (const char* title : {"What happened", "Fields"}) {
        QPushButton* tab = makeButton(title, "flat");
        tab->setCheckable(true);
        tab->setChecked(tabs->isEmpty());
        group->addButton(tab, tabs->count());
        tabs->addWidget(tab);
    }
    tabs->addStretch();
    connect(group, &QButtonGroup::idClicked, this, [this](int tab) {
        m_details->setVisible(tab == 0);
        m_payload->setVisible(tab == 1);
        loadPayload();
    });
    connect(m_payload, &PayloadTree::conditionWanted, m_filters, &FilterBar::addCondition);
    connect(m_payload, &PayloadTree::columnWanted, this, [this](const std::string& field) {
        m_filters->addColumn(field);
        m_selectFirst = true;
    });
    connect(m_payload, &PayloadTree::copied, m_details, &TracePane::copied);
}

void ListFrame::loadPayload() {
    if (!m_payload || m_payload->isHidden() || m_detailRow.isEmpty())
        return;
    m_payloadLoader.load(
        [query = originOfRow(m_detailRow)](Reader& reader) {
            const OriginRow origin = readRow(reader, query).value();
            return std::pair(origin.payload.parsed(), origin.metadata.parsed());
        },
        [this](const std::pair<Json, Json>& origin) { m_payload->setPayload(origin.first, origin.second); });
}

bool ListFrame::isForAllMatching() const {
    return m_allMatching->isChecked();
}

QString ListFrame::filtersKey() const {
    return "filters/" + session().profile().name + '/' + m_spec.name;
}

void ListFrame::showRows(const Json& filter, bool opensFirstRow) {
    m_filters->setState({filter});
    m_selectFirst = opensFirstRow;
}

std::function<void()> ListFrame::bookmark() {
    return [this, state = m_filters->state()] {
        // A page that has kept its filters has kept its selection too.
        if (m_filters->state() == state)
            return;
        m_filters->setState(state);
        m_selectFirst = true;
    };
}

void ListFrame::applyFilters() {
    m_started = true;
    m_selectFirst = false;
    m_allMatching->setChecked(false);
    QSettings().setValue(filtersKey(), m_filters->saved());
    const auto isByTime = [this] {
        return m_sortedBy == m_model->columns()[0].name && m_model->columns()[0].kind == Column::Kind::Time;
    };
    const ListSource source = takeFilter(m_filters->filter(), isByTime());
    const auto sorted = std::ranges::find(m_model->columns(), m_sortedBy, &Column::name);
    const int column = sorted == m_model->columns().end() ? -1 : static_cast<int>(sorted - m_model->columns().begin());
    const Order direction = isByTime() ? source.order : m_direction;
    m_table->horizontalHeader()->setSortIndicatorShown(column >= 0);
    m_table->horizontalHeader()->setSortIndicator(column, direction == Order::Ascending ? Qt::AscendingOrder
                                                                                        : Qt::DescendingOrder);
    m_model->setSource(column < 0 || isByTime() ? source : source.sortedBy(column, direction));
}

/// The first column, if it is the time, turns the whole list round. Any other sorts up, then down, then not at all.
void ListFrame::sortBy(int column) {
    const Column& clicked = m_model->columns()[column];
    const bool isAgain = std::exchange(m_sortedBy, clicked.name) == clicked.name;
    if (isAgain && (m_direction == Order::Descending || (column == 0 && clicked.kind == Column::Kind::Time)))
        m_sortedBy.clear();
    m_direction = isAgain ? Order::Descending : Order::Ascending;
    applyFilters();
}

void ListFrame::showEvent(QShowEvent* event) {
    if (!m_started)
        m_filters->restore(QSettings().value(filtersKey()).toMap());
    Page::showEvent(event);
    m_filters->reloadNames();
}

void ListFrame::hideEvent(QHideEvent* /*event*/) {
    if (m_model->isLoading() && m_model->scans())
        m_model->stopScan();
}

void ListFrame::refresh() {
    m_model->refresh();
    if (!m_detailRow.isEmpty() && !m_detailLoader.isBusy() && m_sinceDetail.hasExpired(1900))
        loadDetail();
}

void ListFrame::refreshAfterAction() {
    m_allMatching->setChecked(false);
    m_model->settle();
    m_filters->reloadNames();
    if (!m_detailRow.isEmpty())
        loadDetail();
}

void ListFrame::showStatus() {
    showError(m_model->error());
    const bool isEmpty = m_model->rowCount() == 0;
    if (!isEmpty && !m_table->selectionModel()->hasSelection() && (m_selectFirst || m_spec.isWorklist)) {
        const bool allMatching = m_allMatching->isChecked();
        m_table->selectRow(m_selectFirst ? 0 : std::max(m_table->currentIndex().row(), 0));
        m_allMatching->setChecked(allMatching);
        m_selectFirst = false;
    }
    if (m_model->scans() && (m_model->isLoading() || m_model->isScanStopped()))
        m_empty->say(m_model->isLoading() ? "Searching…" : "The search is stopped", "Nothing has matched so far.");
    else if (m_filters->state() != FilterBar::State())
        m_empty->say("Nothing matches", "No row fits these filters. Clear them to see all.");
    else
        m_empty->say(m_spec.emptyTitle, m_spec.emptyText);
    m_empty->setVisible(isEmpty && m_model->hasLoaded());
    takeSelection();
}

void ListFrame::showCount() {
    const qsizetype selected = m_table->selectedRecords().size();
    const bool partial = m_model->hasMoreBelow() || m_model->hasMoreAbove();
    QStringList parts;
    if (selected > 0 && !m_allMatching->isChecked())
        parts.append(formatCount(selected) + " selected");
    parts.append(!m_model->hasLoaded() ? "Loading…" : countOf(m_model->rowCount(), "row") + (partial ? " loaded" : ""));
    if (m_model->scans())
        parts.append(formatCount(m_model->examined()) + " searched");
    m_count->setText(parts.join(" · "));
    m_allMatching->setEnabled(m_model->rowCount() > 0);
    updateCommands();
}

void ListFrame::takeSelection() {
    showCount();
    m_details->setOffersShown(session().canAct());
    const Record row = m_table->currentRecord();
    if (std::exchange(m_detailRow, row) == row)
        return;
    if (!row.isEmpty())
        return loadDetail();
    m_detailLoader.cancel();
    m_side->hide();
    m_details->setTrace({}, false);
    m_shownId.clear();
}

void ListFrame::loadDetail() {
    m_sinceDetail.start();
    m_side->show();
    loadPayload();
    m_detailLoader.load(
        [trace = tracer(), row = m_detailRow, database = session().actor().forReading(),
         witness = session().witness()](Reader& reader) {
            return trace({reader, database, witness}, row);
        },
        [this, id = m_detailRow.id](const Trace& trace) {
            m_details->setTrace(trace, std::exchange(m_shownId, id) == id);
        });
}

} // namespace signalbox::console
