#pragma once

#include "signalbox/server/network.h"

#include <boost/asio/local/stream_protocol.hpp>

namespace signalbox::http {

/// Passes a listening socket from a worker to its successor. It stays one socket with one queue, so no connection
/// is refused or reset. Only workers of the same account, database and address find each other.
class Handover {
public:
    Handover(asio::io_context& context, const std::string& database, const asio::ip::tcp::endpoint& address);

    /// The descriptor of the socket that a running worker listens on. None if there is no such worker.
    std::optional<int> takeOver();
    /// Returns true once a successor has the socket, and false after `close`.
    asio::awaitable<bool> offer(int listener);
    void close();

private:
    using Local = asio::local::stream_protocol;

    Local::endpoint m_name;
    Local::acceptor m_acceptor;
};

/// The socket that systemd holds open across restarts, if it has passed one to this process.
std::optional<int> inheritedListener();

} // namespace signalbox::http
