#pragma once

#include "signalbox/worker/services/troubles.h"

#include <algorithm>
#include <span>

namespace signalbox {

/// Calls `attempt` with all items, and then with the halves of whatever the database refuses, until each culprit
/// stands alone. `onCulprit` gets that with its error. Any other error ends it, so `attempt` must bear repeating.
template <typename Item, typename Attempt, typename OnCulprit>
void inShrinkingBatches(std::span<const Item> items, const Attempt& attempt, const OnCulprit& onCulprit) {
    try {
        if (!items.empty())
            attempt(items);
    } catch (const Error& error) {
        if (!isAboutTheBatch(error))
            throw;
        if (items.size() == 1)
            return onCulprit(items.front(), error);
        inShrinkingBatches(items.first(items.size() / 2), attempt, onCulprit);
        inShrinkingBatches(items.subspan(items.size() / 2), attempt, onCulprit);
    }
}

/// How much to take from a queue at once. It shrinks when a batch is refused or slow, and grows back.
class BatchSize {
public:
    explicit BatchSize(int most, int first) : m_most(most), m_size(first) {}
    explicit BatchSize(int most) : BatchSize(most, most) {}

    int size() const { return m_size; }
    /// In a row, of batches of one.
    int refusalsAlone() const { return m_refusalsAlone; }
    bool isSlow() const { return m_isSlow; }

    /// Returns what `work` makes of the size.
    template <typename Work>
    auto run(const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        try {
            auto result = work(m_size);
            const auto took = std::chrono::steady_clock::now() - start;
            m_refusalsAlone = 0;
            m_isSlow = took > std::chrono::milliseconds(300);
            m_size = std::clamp(took > std::chrono::seconds(1) ? m_size / 2
                                : m_isSlow                     ? m_size
                                                               : m_size * 2,
                                1, m_most);
            return result;
        } catch (const Error& error) {
            m_isSlow = true;
            if (isAboutTheBatch(error)) {
                m_refusalsAlone += m_size == 1 ? 1 : 0;
                m_size = std::max(m_size / 8, 1);
            }
            throw;
        }
    }

private:
    int m_most;
    int m_size;
    int m_refusalsAlone = 0;
    bool m_isSlow = false;
};

} // namespace signalbox
