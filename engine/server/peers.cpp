#include "signalbox/server/peers.h"

#include "signalbox/http/message.h"

#include <utility>

namespace signalbox::http {
namespace {

constexpr std::size_t smallRequestBytes = std::size_t{64} * 1024;
constexpr std::size_t mostHeldBytes = std::size_t{56} * 1024 * 1024;

} // namespace

void Peers::Peer::leave() {
    m_peers.m_heldBytes -= std::exchange(m_heldBytes, 0);
    m_peers.m_all.erase(this);
}

void Peers::Peer::hold(std::size_t bytes) {
    m_peers.m_heldBytes = m_peers.m_heldBytes + bytes - std::exchange(m_heldBytes, bytes);
    while (m_peers.m_heldBytes > mostHeldBytes && bytes > smallRequestBytes) {
        if (!m_peers.dropSlowest(smallRequestBytes, this))
            throw Refusal(503, "the server is busy");
    }
}

bool Peers::dropSlowest(std::size_t bytes, const Peer* spared) {
    Peer* slowest = nullptr;
    for (Peer* peer : m_all) {
        if (peer != spared && !peer->m_isWorking && peer->m_heldBytes >= bytes &&
            (!slowest || peer->m_waitingSince < slowest->m_waitingSince))
            slowest = peer;
    }
    if (slowest)
        slowest->drop();
    return slowest != nullptr;
}

} // namespace signalbox::http
