#pragma once

#include "signalbox/database/connection.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace signalbox {

class ConnectionShare;

/// The connections to one database. It keeps only those that are open.
class ConnectionPool {
public:
    explicit ConnectionPool(std::string url) : m_url(std::move(url)) {}

    const std::string& url() const { return m_url; }

    /// If the server refuses one more while others are in use, it waits a little for one of those. `share` can cut off
    /// a connection that hangs while it is opened.
    std::unique_ptr<Connection> take(ConnectionShare* share = nullptr);
    void giveBack(std::unique_ptr<Connection> connection);

private:
    struct Idle {
        std::unique_ptr<Connection> connection;
        std::thread::id lastUser = std::this_thread::get_id();
    };

    std::string m_url;
    std::mutex m_mutex;
    std::condition_variable m_returned;
    /// The longest unused first.
    std::vector<Idle> m_idle;
    int m_inUse = 0;
    int m_waiting = 0;
    std::chrono::steady_clock::time_point m_refusedUntil;
};

/// A limit on how many of a pool's connections some of its users have at once. They get their turns in order.
class ConnectionShare {
public:
    /// It is a part of `whole`, if there is one.
    ConnectionShare(int connections, std::shared_ptr<ConnectionShare> whole)
        : m_whole(std::move(whole)), m_free(connections) {}

    void enter();
    void leave();
    void open(Connection& connection);
    void noteUse(Connection* connection);
    void forget(Connection* connection);
    void cutOff(Duration inUseFor);

private:
    struct Waiter {
        std::condition_variable wakeUp;
        bool admitted = false;
    };

    std::shared_ptr<ConnectionShare> m_whole;
    std::mutex m_mutex;
    int m_free;
    std::deque<Waiter*> m_waiters;
    std::map<Connection*, std::chrono::steady_clock::time_point> m_inUseSince;
};

} // namespace signalbox
