#pragma once

#include "signalbox/oversight/queries/field_compiler.h"
#include "signalbox/oversight/queries/progress.h"
#include "signalbox/oversight/queries/query.h"

namespace signalbox {

/// The filters of a file in sql/reads/lists. `scans` says whether one is set that no index serves, so that the list
/// is searched a slice at a time. Its `Row` has an `id`.
template <typename Struct>
concept ListFilter = Query<Struct> && requires(const Struct& filter) {
    { Struct::order } -> std::convertible_to<Order>;
    { filter.scans() } -> std::same_as<bool>;
};

/// Its rows belong to events or executions. It has `where` and `columns`, and its rows have `about` and `fields`.
template <typename Filter>
concept HasFields = requires(Filter filter) {
    filter.columns;
};

/// A row's place in its list. Empty stands for the list's start.
struct Cursor {
    std::string position = {};
    std::string tiebreak = {};

    bool isStart() const { return position.empty(); }
};

/// Which part of a list to read.
struct Window {
    Cursor after = {};
    int limit = 100;
    /// Against the list's order, and so nearest first.
    bool backward = false;
    /// Nothing is shortened or left out.
    bool whole = false;
    /// Only those of these rows that match.
    std::optional<std::vector<std::string>> ids = {};
};

/// What one bounded read of a list has looked at, matching or not.
struct Reach {
    Cursor first = {};
    Cursor last = {};
    std::int64_t examined = 0;
    bool more = false;
};

template <typename Item>
struct Slice {
    std::vector<Item> rows = {};
    /// One for each row.
    std::vector<Cursor> cursors = {};
    Reach reach = {};
};

/// For the parameters that every list has. It looks at `sliceSize` rows at the most.
NamedParameters parametersOf(const Window& window, int sliceSize);

/// The untyped part of `ListQuery::read`. It calls `take` for each row that matches.
Reach readWindow(Reader& reader, const Statement& statement, const NamedParameters& filters, int leastSlice,
                 const Window& window, const std::function<void(const Row&, Cursor)>& take);

template <ListFilter Filter>
struct ListQuery {
    using Item = typename Filter::Row;

    Filter filter = {};
    Order order = Filter::order;
    std::shared_ptr<FieldCompiler> compiler = std::make_shared<FieldCompiler>();

    /// The name that the events of all its rows have, if it asks for one. A wait's is that of an event to come.
    std::optional<std::string> eventName() const {
        if constexpr (requires { filter.name; })
            return Filter::list == "waits" ? std::nullopt : filter.name;
        return std::nullopt;
    }

    /// How many rows one read of a search looks at. A condition on events is the cheapest to test.
    int rowsPerScan() const {
        if constexpr (Filter::list == "events") {
            if (filter.where)
                return 50'000;
        }
        return filter.scans() ? 10'000 : 0;
    }

    /// Inside a snapshot.
    NamedParameters parameters(Reader& reader) const {
        NamedParameters all = parametersOf(filter);
        if constexpr (HasFields<Filter>) {
            const auto compiled = compiler->compile(reader, {filter.where, filter.columns, eventName()});
            all["where"] = compiled.where;
            all["columns"] = compiled.columns;
        } else if constexpr (requires { filter.where; }) {
            all["where"] = compiler->compile(reader, {filter.where, {}, {}}).where;
        }
        return all;
    }

    /// Inside a snapshot.
    Slice<Item> read(Reader& reader, const Window& window) const {
        const bool ascending = (order == Order::Ascending) != window.backward;
        Slice<Item> slice;
        slice.reach = readWindow(reader, statementOf<Filter>(ascending ? Order::Ascending : Order::Descending),
                                 parameters(reader), rowsPerScan(), window, [&](const Row& row, Cursor cursor) {
                                     slice.rows.push_back(structOf<Item>(row));
                                     slice.cursors.push_back(std::move(cursor));
                                 });
        return slice;
    }

    /// Hands over the matching rows, a window at a time and each from a snapshot of its own, for as long as `take`
    /// returns true. Returns whether it came to the list's end.
    bool walk(Reader& reader, Window window, const Progress& progress,
              const std::function<bool(const Slice<Item>&)>& take) const {
        for (Slice<Item> slice; !progress.stopRequested(); window.after = slice.reach.last) {
            reader.snapshot([&] { slice = read(reader, window); });
            if (!take(slice))
                return false;
            if (!slice.reach.more)
                return true;
        }
        return false;
    }
};

/// What a link can lead to: a list's filter, or the like for another page.
template <typename Struct>
concept Destination = DescribedStruct<Struct> && std::convertible_to<decltype(Struct::list), std::string_view>;

/// Where something leads, such as some rows of a list. It is made from a filter, and gives it back as that type only.
class Link {
public:
    Link() = default;
    template <Destination Filter>
    Link(const Filter& filter) : m_list(Filter::list), m_filter(toJson(filter)) {}
    /// As another console has written it. `as` throws InvalidInput if the filter does not fit the list.
    Link(std::string list, Json filter, bool opensFirstRow)
        : m_list(std::move(list)), m_filter(std::move(filter)), m_opensFirstRow(opensFirstRow) {}
    /// To one row, whose details are shown.
    template <Destination Filter>
    static Link toRow(const Filter& filter) {
        Link link(filter);
        link.m_opensFirstRow = true;
        return link;
    }

    template <Destination Filter>
    std::optional<Filter> as() const {
        return m_list == Filter::list ? std::optional(fromJson<Filter>(m_filter)) : std::nullopt;
    }
    /// For telling a program where it leads.
    std::string_view list() const { return m_list; }
    const Json& filter() const { return m_filter; }
    bool opensFirstRow() const { return m_opensFirstRow; }
    explicit operator bool() const { return !m_list.empty(); }
    bool operator==(const Link&) const = default;

private:
    std::string m_list;
    Json m_filter;
    bool m_opensFirstRow = false;
};

} // namespace signalbox
