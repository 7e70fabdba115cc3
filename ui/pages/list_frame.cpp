#include "ui/pages/list_frame.h"

#include "ui/dialogs/long_text_dialog.h"

#include <QCheckBox>
#include <QSettings>
#include <QSplitter>

namespace signalbox::console {

ListFrame::ListFrame(const Shell& shell, ListSpec spec, const Columns& columns)
    : Page(shell, spec.title, spec.subtitle), m_spec(std::move(spec)),
      m_model(new KeysetModel(columns, session().reads(), session().clock())), m_filters(new FilterBar(session())),
      m_table(new LiveTable(m_spec.name, m_model)), m_empty(new EmptyState(m_spec.icon)),
      m_details(new TracePane(session().clock())), m_splitter(new QSplitter), m_detailLoader(session().reads()) {
    QBoxLayout* above = makeRow();
    body()->addLayout(above);
    above->addWidget(m_filters, 1);
    above->addWidget(m_table->pill(), 0, Qt::AlignTop);
    m_table->pill()->hide();
    auto* card = new Card;
    body()->addWidget(card, 1);
    card->body()->setContentsMargins(0, theme::tight, 0, 0);
    card->body()->addWidget(m_splitter, 1);
    m_splitter->addWidget(m_table);
    m_splitter->addWidget(m_details);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(1);
    m_splitter->setOrientation(m_spec.hasDetailsBelow ? Qt::Vertical : Qt::Horizontal);
    m_splitter->setSizes({600, m_spec.hasDetailsBelow ? 520 : 440});
    m_details->setProperty("role", m_spec.hasDetailsBelow ? "below" : "");
    m_splitter->restoreState(QSettings().value("splitters/" + m_spec.name).toByteArray());
    m_details->hide();
    makeColumn(m_table->viewport())->addWidget(m_empty);
    m_empty->hide();
    m_actions = card->addActionBar();
    buildActionBar();
    setFocusProxy(m_table);

    addCommand(nullptr,
               {.text = "Filter", .shortcut = "Ctrl+F", .run = [this] { m_filters->focusText(); }, .changes = false});
    connect(m_splitter, &QSplitter::splitterMoved, this,
            [this] { QSettings().setValue("splitters/" + m_spec.name, m_splitter->saveState()); });
    connect(m_filters, &FilterBar::changed, this, &ListFrame::applyFilters);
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
    m_allMatching->hide();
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
    addRowCommand({.text = "Export…",
                   .shortcut = "Ctrl+S",
                   .run = [this] { askToExport(shell(), this, m_spec.name, exporter()); },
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

void ListFrame::offerAllMatching() {
    m_allMatching->show();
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
    m_model->setSource(takeFilter(m_filters->filter()));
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
    m_details->hide();
    m_details->setTrace({}, false);
    m_shownId.clear();
}

void ListFrame::loadDetail() {
    m_sinceDetail.start();
    m_details->show();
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
