#pragma once

#include "signalbox/oversight/traces/traces.h"
#include "ui/pages/page.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/filter_bar.h"
#include "ui/widgets/live_table.h"
#include "ui/widgets/payload_tree.h"
#include "ui/widgets/trace_pane.h"

class QCheckBox;
class QSplitter;

namespace signalbox::console {

struct ListSpec {
    QString title = {};
    QString subtitle = {};
    QString icon = {};
    QString emptyTitle = {};
    /// What would fill it.
    QString emptyText = {};
    /// A list to work through always has a row selected.
    bool isWorklist = false;
    /// For few rows that need the whole width.
    bool hasDetailsBelow = false;
    /// Of its table and its saved state, if that is not the title.
    QString name = title;
};

/// Filters, a live table, the trace of the current row, and a bar of actions: the part of a ListPage that is the
/// same for every type of row.
class ListFrame : public Page {
public:
    std::function<void()> bookmark() override;

protected:
    using Tracer = Trace (*)(const TraceSource&, const Record&);

    ListFrame(const Shell& shell, ListSpec spec, const Columns& columns);

    /// `filter` is the page's own type as JSON. Returns the rows to show from now on.
    virtual ListSource takeFilter(const Json& filter, bool isReversed) = 0;
    virtual Tracer tracer() const = 0;
    /// Of all rows that match, or only of these.
    virtual RowWriter exporter(const std::optional<std::vector<std::string>>& ids) const = 0;
    virtual OriginQuery originOfRow(const Record& row) const = 0;

    void refresh() override;
    void refreshAfterAction() override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    FilterBar& filterBar() const { return *m_filters; }
    LiveTable& table() const { return *m_table; }
    KeysetModel& model() const { return *m_model; }
    TracePane& details() const { return *m_details; }
    void addAboveFilters(QWidget* widget) { body()->insertWidget(body()->count() - 2, widget); }
    void addAboveTable(QWidget* widget) { m_card->body()->insertWidget(0, widget); }
    /// The current row's payload, as a tab of the details.
    void offerPayload();
    std::string chosenField() const { return m_payload ? m_payload->currentField() : ""; }
    /// In the list's own order, however it is sorted.
    Records selection() const;
    void showRows(const Json& filter, bool opensFirstRow);

    /// Whether just one row is meant.
    bool hasOneRow() const;
    void addRowCommand(const Command& command);
    bool isForAllMatching() const;

private:
    void buildActionBar();
    QString filtersKey() const;
    void applyFilters();
    void sortBy(int column);
    void askToExportRows();
    void showStatus();
    void showCount();
    void takeSelection();
    void loadDetail();
    void loadPayload();

    ListSpec m_spec;
    KeysetModel* m_model;
    FilterBar* m_filters;
    LiveTable* m_table;
    EmptyState* m_empty;
    TracePane* m_details;
    PayloadTree* m_payload = nullptr;
    QWidget* m_side;
    Card* m_card;
    QSplitter* m_splitter;
    QBoxLayout* m_actions = nullptr;
    QCheckBox* m_allMatching = nullptr;
    QLabel* m_count = nullptr;
    Loader m_detailLoader;
    Loader m_payloadLoader;
    /// The name of the column that it is sorted by, if that is not its own order.
    QString m_sortedBy;
    Order m_direction = Order::Ascending;
    QElapsedTimer m_sinceDetail;
    /// The row that the details are being read for, and the id of the one that they show.
    Record m_detailRow;
    QString m_shownId;
    bool m_started = false;
    bool m_selectFirst = false;
};

} // namespace signalbox::console
