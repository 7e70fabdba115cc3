#pragma once

#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/actions/targets.h"

#include <algorithm>

namespace signalbox {

/// An action on rows, as the user is asked about it and as it is carried out.
struct BulkAction {
    /// Such as "Mark {} as delivered", where {} becomes "3 deliveries".
    std::string title = {};
    std::string singular = {};
    std::string plural = {};
    /// What follows from it.
    std::string consequence = {};
    std::string button = {};
    /// It sends or cannot be undone.
    bool isRisky = false;
    bool needsNote = false;
    /// It sends and deletes nothing, so the console changes selected rows without asking.
    bool isHarmless = false;

    /// What would come of it, where that is more than the rows tell.
    std::function<Report(const Operator&, const Targets&, Progress&)> preview = {};
    std::function<Report(const Operator&, const Targets&, const std::string& note, Progress&)> run = {};
    /// The same action, limited to one channel or to none, if it can be.
    BulkAction (*onChannel)(const std::optional<std::string>& channel) = nullptr;
    /// The one that it is limited to.
    std::string channel = {};
    /// Another way to do it, and how that is offered.
    BulkAction (*alternative)() = nullptr;
    std::string alternativeName = {};
    /// The same action with a text that the user gives, and what that is called. With `needsText` it cannot do without.
    BulkAction (*withText)(const std::string& text) = nullptr;
    std::string textName = {};
    std::string textHint = {};
    bool needsText = false;

    std::string titleFor(std::int64_t count) const;
    /// How many, of what and to where. It changes nothing.
    Report previewOf(const Operator& actor, const Targets& targets, Progress& progress) const;

    using Step = std::function<BulkResult(const Operator&, const Targets::Batch&, const std::string& note)>;
    /// This action, carried out by `step` on each batch. `done` is such as "Marked {} as delivered".
    BulkAction inBatches(const std::string& done, Step step) const;
};

/// A bulk action with the rows of a list that it is for.
template <ListFilter Filter>
struct ListAction {
    using Item = typename Filter::Row;
    static constexpr bool hasStatus = requires { Filter::statusOfRow; };

    BulkAction action;
    Target (*targetOf)(const Item&);
    /// Its `status` lists the statuses that the action applies to. With none listed it applies to all.
    Filter appliesTo = {};
    bool (*alsoNeeds)(const Item&) = nullptr;

    bool fits(const Item& row) const {
        if (alsoNeeds && !alsoNeeds(row))
            return false;
        if constexpr (hasStatus)
            return appliesTo.status.empty() || std::ranges::count(appliesTo.status, row.*Filter::statusOfRow) > 0;
        return true;
    }

    /// `filter`, limited to the rows that fit. None if it asks only for others: it is never widened.
    std::optional<Filter> narrowed(Filter filter) const {
        if constexpr (hasStatus) {
            if (filter.status.empty() || appliesTo.status.empty()) {
                filter.status = filter.status.empty() ? appliesTo.status : filter.status;
                return filter;
            }
            std::erase_if(filter.status,
                          [&](auto status) { return std::ranges::count(appliesTo.status, status) == 0; });
            if (filter.status.empty())
                return std::nullopt;
        }
        return filter;
    }

    Targets among(const std::vector<Item>& rows, Order order = Filter::order) const {
        Targets targets(order);
        addFitting(rows, targets);
        return targets;
    }

    /// Every row that matches and fits. None if it was stopped, so that a part is not taken for the whole.
    std::optional<Targets> collect(Reader& reader, const ListQuery<Filter>& query, Progress& progress) const {
        Targets targets(query.order);
        const std::optional<Filter> filter = narrowed(query.filter);
        const auto take = [&](const Slice<Item>& slice) {
            addFitting(slice.rows, targets);
            progress.report(targets.size(), 0, std::to_string(targets.size()) + " found");
            return true;
        };
        if (filter && !ListQuery<Filter>{*filter, query.order}.walk(reader, {.limit = 2000}, progress, take))
            return std::nullopt;
        return targets;
    }

private:
    void addFitting(const std::vector<Item>& rows, Targets& targets) const {
        for (const Item& row : rows) {
            if (fits(row))
                targets.add(targetOf(row));
        }
    }
};

} // namespace signalbox
