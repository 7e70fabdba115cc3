#pragma once

#include "signalbox/oversight/actions/report.h"

#include <map>
#include <set>

namespace signalbox {

/// One row that an action is for.
struct Target {
    /// What the engine's function takes.
    std::string id;
    /// Where it belongs, such as "failed on billing-hook".
    std::string place;
    /// Other rows have the same id, as those of a digest do, and it counts once.
    bool isShared = false;
};

/// The rows that an action is for. They are fixed before the user confirms, and packed to stay small.
class Targets {
public:
    static constexpr std::int64_t limit = 1'000'000;
    static constexpr std::size_t batchSize = 500;
    using Batch = std::vector<std::string>;

    /// The order in which they are added.
    explicit Targets(Order order = Order::Ascending) : m_order(order) {}

    /// Throws TooLarge past the limit.
    void add(const Target& target);
    std::int64_t size() const { return m_size; }
    /// How many there are in each place, the most first.
    std::vector<Report::Line> places() const;

    /// Calls `take` with one batch after another, the oldest rows first, so that nothing overtakes while a worker
    /// runs. If it is stopped, or a batch after the first fails, the report that it returns says how far it got.
    Report forEachBatch(Progress& progress, const std::function<void(const Batch&)>& take) const;

private:
    Order m_order;
    std::vector<std::string> m_batches;
    std::map<std::string, std::int64_t> m_places;
    std::set<std::string> m_shared;
    std::int64_t m_size = 0;
};

template <typename IdType>
std::vector<IdType> idsAs(const Targets::Batch& batch) {
    std::vector<IdType> ids;
    for (const std::string& id : batch) {
        if constexpr (std::integral<IdType>)
            ids.push_back(std::stoll(id));
        else
            ids.emplace_back(id);
    }
    return ids;
}

} // namespace signalbox
