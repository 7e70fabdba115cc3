#include "signalbox/database/connection_pool.h"

#include "signalbox/core/errors.h"

#include <algorithm>

namespace signalbox {

using namespace std::chrono_literals;

std::unique_ptr<Connection> ConnectionPool::take(ConnectionShare* share) {
    const auto someoneIsDone = [this] { return !m_idle.empty() || m_inUse == 0; };
    std::unique_lock lock(m_mutex);
    const auto awaitReturn = [&] {
        ++m_waiting;
        m_returned.wait_for(lock, 2s, someoneIsDone);
        --m_waiting;
    };
    // Those who wait already come first, or a busy thread would take back what it has just returned.
    if (m_waiting > 0)
        m_returned.wait_for(lock, 10ms, [this] { return m_waiting == 0; });
    if (std::chrono::steady_clock::now() < m_refusedUntil)
        awaitReturn();

    if (m_idle.empty() && m_inUse > 0) {
        lock.unlock();
        try {
            auto another = std::make_unique<Connection>(m_url);
            share ? share->open(*another) : another->ensureOpen();
            lock.lock();
            m_idle.push_back({std::move(another)});
        } catch (const DatabaseUnavailable&) {
            lock.lock();
            m_refusedUntil = std::chrono::steady_clock::now() + 5s;
            awaitReturn();
            if (m_idle.empty())
                throw;
        }
    }
    ++m_inUse;
    if (m_idle.empty())
        return std::make_unique<Connection>(m_url);
    // A server process compiles and plans each function anew, so a thread gets the connection that it had last, or
    // else the one that is least likely to be missed.
    const auto own = std::ranges::find(m_idle.rbegin(), m_idle.rend(), std::this_thread::get_id(), &Idle::lastUser);
    const auto chosen = own == m_idle.rend() ? m_idle.begin() : std::prev(own.base());
    auto connection = std::move(chosen->connection);
    m_idle.erase(chosen);
    return connection;
}

void ConnectionPool::giveBack(std::unique_ptr<Connection> connection) {
    constexpr std::size_t maxIdle = 12;
    const std::lock_guard lock(m_mutex);
    --m_inUse;
    if (!connection->isOpen())
        m_refusedUntil = {};
    else if (m_idle.size() < maxIdle)
        m_idle.push_back({std::move(connection)});
    m_returned.notify_all();
}

void ConnectionShare::enter() {
    std::unique_lock lock(m_mutex);
    if (m_free > 0) {
        --m_free;
    } else {
        Waiter waiter;
        m_waiters.push_back(&waiter);
        waiter.wakeUp.wait(lock, [&] { return waiter.admitted; });
    }
    lock.unlock();
    if (m_whole)
        m_whole->enter();
}

void ConnectionShare::leave() {
    if (m_whole)
        m_whole->leave();
    const std::lock_guard lock(m_mutex);
    if (m_waiters.empty()) {
        ++m_free;
        return;
    }
    m_waiters.front()->admitted = true;
    m_waiters.front()->wakeUp.notify_one();
    m_waiters.pop_front();
}

void ConnectionShare::open(Connection& connection) {
    const auto forgetIt = [this](Connection* opened) { forget(opened); };
    const std::unique_ptr<Connection, decltype(forgetIt)> noted(&connection, forgetIt);
    noteUse(&connection);
    connection.ensureOpen();
}

void ConnectionShare::noteUse(Connection* connection) {
    if (m_whole)
        m_whole->noteUse(connection);
    const std::lock_guard lock(m_mutex);
    m_inUseSince[connection] = std::chrono::steady_clock::now();
}

void ConnectionShare::forget(Connection* connection) {
    if (m_whole)
        m_whole->forget(connection);
    const std::lock_guard lock(m_mutex);
    m_inUseSince.erase(connection);
}

void ConnectionShare::cutOff(Duration inUseFor) {
    const std::lock_guard lock(m_mutex);
    for (const auto& [connection, since] : m_inUseSince) {
        if (std::chrono::steady_clock::now() - since > inUseFor)
            connection->cutOff();
    }
}

} // namespace signalbox
