#include "signalbox/oversight/actions/targets.h"

#include "signalbox/oversight/queries/words.h"

#include <algorithm>

namespace signalbox {

void Targets::add(const Target& target) {
    if (target.isShared && !m_shared.insert(target.id).second)
        return;
    if (m_size == limit)
        throw TooLarge("more than " + words::count(limit) +
                       " rows match, which is the most for one action: narrow the filters");
    // NUL is the one character that no id can have.
    if (m_size++ % batchSize == 0)
        m_batches.push_back(target.id);
    else
        m_batches.back().append(1, '\0').append(target.id);
    ++m_places[target.place];
}

std::vector<Report::Line> Targets::places() const {
    std::vector<Report::Line> lines;
    for (const auto& [place, count] : m_places)
        lines.push_back({count, place});
    std::ranges::stable_sort(lines, std::greater(), &Report::Line::count);
    return lines;
}

Report Targets::forEachBatch(Progress& progress, const std::function<void(const Batch&)>& take) const {
    std::int64_t done = 0;
    const auto reached = [&] { return words::count(done) + " of " + words::count(m_size); };
    for (std::size_t index = 0; index < m_batches.size(); ++index) {
        if (progress.stopRequested())
            return {.summary = "Stopped after " + reached() + ". The rest is untouched.",
                    .tone = Tone::Warning,
                    .unfinished = true};
        progress.report(done, m_size, reached());
        Batch batch = splitAt(m_batches[m_order == Order::Ascending ? index : m_batches.size() - 1 - index], '\0');
        if (m_order == Order::Descending)
            std::ranges::reverse(batch);
        try {
            take(batch);
        } catch (const Error& error) {
            if (done == 0)
                throw;
            return {.summary = "It failed after " + reached() + ": " + error.what() + '.',
                    .tone = Tone::Bad,
                    .unfinished = true};
        }
        done += std::ssize(batch);
    }
    return {};
}

} // namespace signalbox
