#include "signalbox/server/handover.h"

#include "signalbox/core/hashes.h"
#include "signalbox/core/log.h"

#include <sys/socket.h>

#include <cstring>
#include <sstream>
#include <unistd.h>

namespace signalbox::http {
namespace {

/// Anyone can use a name in the abstract namespace.
bool isOwnAccount(int socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

/// A message of one byte, with room for a descriptor.
struct Parcel {
    char byte = 0;
    iovec part{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{nullptr, 0, &part, 1, control.data(), control.size(), 0};

    bool send(int socket, int descriptor) {
        cmsghdr* header = CMSG_FIRSTHDR(&message);
        header->cmsg_len = CMSG_LEN(sizeof descriptor);
        header->cmsg_level = SOL_SOCKET;
        header->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
        return sendmsg(socket, &message, MSG_NOSIGNAL) == 1;
    }

    std::optional<int> receive(int socket) {
        const timeval patience{10, 0};
        setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        const cmsghdr* header = recvmsg(socket, &message, MSG_CMSG_CLOEXEC) == 1 ? CMSG_FIRSTHDR(&message) : nullptr;
        if (!header)
            return std::nullopt;
        int descriptor = -1;
        std::memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
        return descriptor;
    }
};

} // namespace

Handover::Handover(asio::io_context& context, const std::string& database, const asio::ip::tcp::endpoint& address)
    : m_name('\0' + ("signalbox/" +
                     toHex(sha256((std::ostringstream() << geteuid() << ' ' << address << ' ' << database).str())))),
      m_acceptor(context) {}

std::optional<int> Handover::takeOver() {
    Local::socket predecessor(m_acceptor.get_executor());
    SocketError absent;
    if (predecessor.connect(m_name, absent) || !isOwnAccount(predecessor.native_handle()))
        return std::nullopt;
    return Parcel().receive(predecessor.native_handle());
}

asio::awaitable<bool> Handover::offer(int listener) {
    for (;;) {
        SocketError error;
        if (!m_acceptor.is_open() &&
            (m_acceptor.open(Local(), error) || m_acceptor.bind(m_name, error) || m_acceptor.listen(1, error))) {
            log::warn("no other worker can take over this one's port: {}", error.message());
            co_return false;
        }
        fcntl(m_acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
        Local::socket successor = co_await m_acceptor.async_accept(errorInto(error));
        if (error)
            co_return false;
        if (!isOwnAccount(successor.native_handle()))
            continue;
        // First, as the successor takes the name next.
        close();
        if (Parcel().send(successor.native_handle(), listener))
            co_return true;
    }
}

void Handover::close() {
    SocketError ignored;
    m_acceptor.close(ignored);
}

std::optional<int> inheritedListener() {
    constexpr int firstPassed = 3;
    const char* process = std::getenv("LISTEN_PID");
    int isListening = 0;
    socklen_t size = sizeof isListening;
    if (!process || process != std::to_string(getpid()) ||
        getsockopt(firstPassed, SOL_SOCKET, SO_ACCEPTCONN, &isListening, &size) != 0 || isListening == 0)
        return std::nullopt;
    return firstPassed;
}

} // namespace signalbox::http
