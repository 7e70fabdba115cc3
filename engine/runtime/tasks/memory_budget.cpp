#include "signalbox/tasks/memory_budget.h"

#include "signalbox/core/json.h"

#include <malloc.h>

#include <algorithm>

namespace signalbox {

MemoryBudget::Reservation MemoryBudget::reserve(std::size_t bytes, Duration patience) {
    bytes = std::min(bytes, m_total);
    std::unique_lock lock(m_mutex);
    if (!m_freed.wait_for(lock, patience, [&] { return m_free >= bytes; }))
        return nullptr;
    m_free -= bytes;
    return {this, [bytes](MemoryBudget* budget) {
                // Otherwise each thread's arena would keep its own peak.
                if (bytes > budget->m_total / 4)
                    malloc_trim(0);
                const std::lock_guard freeing(budget->m_mutex);
                budget->m_free += bytes;
                budget->m_freed.notify_all();
            }};
}

std::size_t parsedSize(std::string_view json) {
    // Counting in strings too errs on the safe side. A container costs two allocations besides.
    const auto count = [json](char sign) { return static_cast<std::size_t>(std::ranges::count(json, sign)); };
    return json.size() + (count(',') + count(':') + 3 * (count('[') + count('{'))) * sizeof(Json);
}

} // namespace signalbox
