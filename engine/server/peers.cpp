#include "signalbox/server/peers.h"

#include "signalbox/http/message.h"

#include <utility>

namespace signalbox::http {
namespace {

constexpr std::size_t smallRequestBytes = std::size_t{64} * 1024;
constexpr std::size_t largeBodyBytes = std::size_t{4} * 1024 * 1024;
constexpr std::size_t mostHeldBytes = std::size_t{56} * 1024 * 1024;

} // namespace

void Peers::Peer::leave() {
    hold(0);
    m_peers.m_all.erase(this);
}

void Peers::Peer::hold(std::size_t bytes) {
    m_peers.m_heldBytes = m_peers.m_heldBytes + bytes - std::exchange(m_heldBytes, bytes);
    if (bytes == 0)
        m_peers.m_bookedBytes -= std::exchange(m_bookedBytes, 0);
    while (m_peers.m_heldBytes > mostHeldBytes && bytes > smallRequestBytes) {
        Peer* other = m_peers.slowest(smallRequestBytes, this);
        if (!other)
            throw Refusal(503, "the server is busy");
        other->hold(0);
        other->giveWay();
    }
}

bool Peers::Peer::book(std::size_t bytes) {
    if (bytes <= largeBodyBytes)
        return true;
    if (m_peers.m_bookedBytes + bytes > mostHeldBytes)
        return false;
    m_peers.m_bookedBytes += m_bookedBytes = bytes;
    return true;
}

bool Peers::dropSlowest() {
    Peer* peer = slowest(0, nullptr);
    if (peer)
        peer->drop();
    return peer != nullptr;
}

Peers::Peer* Peers::slowest(std::size_t bytes, const Peer* spared) const {
    Peer* slowest = nullptr;
    for (Peer* peer : m_all) {
        if (peer != spared && !peer->m_isWorking && peer->m_heldBytes >= bytes &&
            (!slowest || peer->m_waitingSince < slowest->m_waitingSince))
            slowest = peer;
    }
    return slowest;
}

} // namespace signalbox::http
