#pragma once

#include "signalbox/server/network.h"

#include <deque>
#include <functional>
#include <span>

namespace signalbox::http {

/// Hands the requests that have come meanwhile to a thread of its own, all at once. It never waits for more to come.
/// It is used on the sockets' thread only.
template <typename Item>
class Batcher {
public:
    /// `work` must not throw.
    explicit Batcher(std::function<void(std::span<Item* const>)> work) : m_work(std::move(work)) {}

    /// Returns when `item` has been worked on.
    asio::awaitable<void> join(Item& item) {
        const auto executor = co_await asio::this_coro::executor;
        if (m_batches.empty())
            asio::co_spawn(executor, serve(), asio::detached);
        if (m_batches.empty() || m_batches.back().isClosed)
            m_batches.push_back({asio::steady_timer(executor, asio::steady_timer::time_point::max())});
        Batch& batch = m_batches.back();
        batch.items.push_back(&item);
        batch.isClosed = batch.items.size() == mostItems;
        SocketError cancelled;
        co_await batch.ended.async_wait(errorInto(cancelled));
    }

private:
    static constexpr std::size_t mostItems = 256;

    struct Batch {
        /// Never expires, but is cancelled.
        asio::steady_timer ended;
        std::vector<Item*> items = {};
        bool isClosed = false;
    };

    asio::awaitable<void> serve() {
        // Those that are ready now join the first batch.
        co_await asio::post(co_await asio::this_coro::executor, asio::use_awaitable);
        for (; !m_batches.empty(); m_batches.pop_front()) {
            Batch& batch = m_batches.front();
            batch.isClosed = true;
            const auto work = [&] {
                m_work(batch.items);
                return true;
            };
            co_await onPool(m_thread, work);
            batch.ended.cancel();
        }
    }

    std::function<void(std::span<Item* const>)> m_work;
    std::deque<Batch> m_batches;
    asio::thread_pool m_thread{1};
};

} // namespace signalbox::http
