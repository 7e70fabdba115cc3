#pragma once

#include "signalbox/server/network.h"

#include <boost/beast/websocket/teardown.hpp>

namespace signalbox::http {

/// A client's connection, with or without TLS, as a stream that Beast can use.
class Wire {
public:
    using executor_type = Socket::executor_type; // NOLINT(readability-identifier-naming)
    using TlsStream = asio::ssl::stream<Socket&>;

    /// Without `tls` it is plain.
    Wire(Socket socket, std::shared_ptr<asio::ssl::context> tls)
        : m_socket(std::make_unique<Socket>(std::move(socket))), m_context(std::move(tls)),
          m_tls(m_context ? std::make_unique<TlsStream>(*m_socket, *m_context) : nullptr) {}

    Socket& socket() { return *m_socket; }
    /// Null if it is plain.
    TlsStream* tls() { return m_tls.get(); }

    // NOLINTBEGIN(readability-identifier-naming): Asio and Beast call these by name.
    executor_type get_executor() { return m_socket->get_executor(); }
    Socket& next_layer() { return *m_socket; }

    template <typename Buffers, typename Token>
    auto async_read_some(const Buffers& buffers, Token&& token) {
        const auto begin = [this](auto done, const Buffers& into) {
            m_tls ? m_tls->async_read_some(into, std::move(done)) : m_socket->async_read_some(into, std::move(done));
        };
        return asio::async_initiate<Token, void(SocketError, std::size_t)>(begin, token, buffers);
    }

    template <typename Buffers, typename Token>
    auto async_write_some(const Buffers& buffers, Token&& token) {
        const auto begin = [this](auto done, const Buffers& from) {
            m_tls ? m_tls->async_write_some(from, std::move(done)) : m_socket->async_write_some(from, std::move(done));
        };
        return asio::async_initiate<Token, void(SocketError, std::size_t)>(begin, token, buffers);
    }

    template <typename Handler>
    friend void async_teardown(boost::beast::role_type role, Wire& wire, Handler&& done) {
        boost::beast::websocket::async_teardown(role, wire.socket(), std::forward<Handler>(done));
    }
    // NOLINTEND(readability-identifier-naming)

private:
    /// Apart, so that it stays in its place when the wire is moved.
    std::unique_ptr<Socket> m_socket;
    std::shared_ptr<asio::ssl::context> m_context;
    std::unique_ptr<TlsStream> m_tls;
};

} // namespace signalbox::http
