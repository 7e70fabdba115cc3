#pragma once

#include <chrono>
#include <set>

namespace signalbox::http {

/// The account of a server's connections. When sockets or memory run short, the client that has kept the server
/// waiting longest gives way.
class Peers {
public:
    class Peer {
    public:
        explicit Peer(Peers& peers) : m_peers(peers) { peers.m_all.insert(this); }
        virtual ~Peer() { leave(); }
        Peer(const Peer&) = delete;
        Peer& operator=(const Peer&) = delete;

        /// Closes its socket and leaves the account.
        virtual void drop() = 0;
        /// Lets go of its unfinished request, and answers it with 503.
        virtual void giveWay() = 0;

    protected:
        void leave();
        /// Counts this much of a request. Throws Refusal if there is no room for it and none can be made.
        void hold(std::size_t bytes);
        /// Books room for a body that is still to come. Returns false if others have booked too much of it.
        bool book(std::size_t bytes);

        /// Its request is at the database, so it waits for the server.
        bool m_isWorking = false;
        std::chrono::steady_clock::time_point m_waitingSince = std::chrono::steady_clock::now();

    private:
        friend Peers;
        Peers& m_peers;
        std::size_t m_heldBytes = 0;
        std::size_t m_bookedBytes = 0;
    };

    int count() const { return static_cast<int>(m_all.size()); }
    /// Returns false if there is none to drop.
    bool dropSlowest();

private:
    /// Of those that hold at least `bytes`.
    Peer* slowest(std::size_t bytes, const Peer* spared) const;

    std::set<Peer*> m_all;
    std::size_t m_heldBytes = 0;
    std::size_t m_bookedBytes = 0;
};

} // namespace signalbox::http
