#pragma once

#include "models/reading/qt_sql_reader.h"
#include "signalbox/oversight/queries/row_links.h"
#include "ui/dialogs/bulk_dialog.h"
#include "ui/pages/list_frame.h"

namespace signalbox::console {

/// A page that lists the rows of one filter, shows the trace of the current one, and acts on the selection or on
/// all that match.
template <ListFilter Filter>
class ListPage : public ListFrame {
public:
    using Item = typename Filter::Row;
    using enum Column::Kind;
    using enum Column::Shown;

    /// What `always` sets holds whatever the controls say, and has no control itself.
    ListPage(const Shell& shell, ListSpec spec, const ColumnsOf<Item>& columns, const ListQuery<Filter>& always = {})
        : ListFrame(shell, std::move(spec), columns.untyped()), m_columns(columns), m_always(toJson(always.filter)),
          m_query(always), m_ownOrder(always.order) {
        if constexpr (HasFields<Filter>)
            offerPayload();
        for (const std::string& key : m_always.keys()) {
            if (m_always[key] == Json::array())
                m_always.erase(key);
        }
    }

    void open(const Link& link) override {
        Json filter = toJson(link.as<Filter>().value());
        for (const std::string& key : m_always.keys())
            filter.erase(key);
        showRows(filter, link.opensFirstRow());
    }

    Link place() const override { return hasOneRow() ? linkToRow<Filter>(*current()) : Link(filter()); }

protected:
    FilterControls<Filter> filters() const { return FilterControls<Filter>(filterBar()); }
    const Filter& filter() const { return m_query.filter; }
    const ListQuery<Filter>& query() const { return m_query; }
    /// For `text` and `where`. `name` says where text is looked for.
    void addSearch(const QString& name) {
        filterBar().addSearch(name, [this] { return m_query.eventName(); });
    }
    /// After each change of the filters.
    virtual void takeQuery() {}
    std::optional<Item> current() const { return itemOf<Item>(table().currentRecord()); }

    /// What Ctrl+C copies of a row.
    template <typename Value>
    void copies(Value Item::*member) {
        table().setCopied(labelOf(nameOf(member)).toLower(), [member](const Record& record) {
            return toQString(toJson(record.as<Item>().*member).text());
        });
    }

    /// A command for the one selected row, if that `fits`.
    void addItemCommand(Command command, std::function<void(const Item&)> run,
                        std::function<bool(const Item&)> fits = {}) {
        command.run = [this, run] { run(*current()); };
        command.applies = [this, fits] { return hasOneRow() && (!fits || fits(*current())); };
        addRowCommand(command);
    }

    /// `variant` gives the action where that depends on the filters.
    void addBulkCommand(Command command, const ListAction<Filter>& action,
                        const std::function<BulkAction()>& variant = {}) {
        const auto selected = [this, action] { return action.among(itemsOf<Item>(selection()), m_query.order); };
        command.applies = [=, this, hides = command.hiddenUnlessItApplies] {
            if (!isForAllMatching())
                return selected().size() > 0;
            // A rare action is offered for all only where the user has asked for its very rows.
            const std::optional<Filter> narrowed = action.narrowed(filter());
            return narrowed && (!hides || Link(*narrowed) == Link(filter()));
        };
        command.run = [=, this] {
            const BulkAction asked = variant ? variant() : action.action;
            if (isForAllMatching())
                askAboutMatching(shell(), this, asked, [action, query = m_query](Reader& reader, Progress& progress) {
                    return action.collect(reader, query, progress);
                });
            else
                askAboutRows(shell(), this, asked, selected());
        };
        addRowCommand(command);
    }

private:
    ListSource takeFilter(const Json& chosen, bool isReversed) override {
        Json all = chosen;
        for (const auto& [key, value] : m_always.members())
            all.set(key, value);
        m_query = {fromJson<Filter>(all),
                   (m_ownOrder == Order::Ascending) != isReversed ? Order::Ascending : Order::Descending};
        takeQuery();
        ColumnsOf<Item> columns = m_columns;
        if constexpr (HasFields<Filter>) {
            // The fields that were asked for have the room before the list's own JSON does.
            for (Column& column : columns)
                column.shown = column.kind == Code && !filter().columns.empty() ? IfRoom : column.shown;
            for (const std::string& field : filter().columns) {
                const auto cell = [field](const Item& row) { return Cell::ofField(row.fields.parsed()[field]); };
                columns.insert(columns.end(),
                               {"field " + toQString(field), cell, shortened(toQString(field), 40), Text, 84});
            }
        }
        if (!std::ranges::equal(columns, model().columns(), {}, &Column::name, &Column::name))
            model().setColumns(columns.untyped());
        return ListSource::of(m_query, columns);
    }

    OriginQuery originOfRow(const Record& row) const override { return originOf(row.as<Item>()); }

    Tracer tracer() const override {
        return [](const TraceSource& source, const Record& record) { return traceOf(source, record.as<Item>()); };
    }

    RowWriter exporter(const std::optional<std::vector<std::string>>& ids) const override {
        return [query = m_query, ids](const Operator& actor, const QString& path, Progress& progress) {
            QtSqlReader reader(actor.forReading());
            return exportList(reader, query, path, progress, ids);
        };
    }

    ColumnsOf<Item> m_columns;
    Json m_always;
    ListQuery<Filter> m_query;
    Order m_ownOrder;
};

} // namespace signalbox::console
