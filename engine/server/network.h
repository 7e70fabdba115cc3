#pragma once

// Boost 1.81's awaitable.hpp uses std::exchange without including this.
#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>

/// All sockets of a server are on one thread, as coroutines. What waits for the database goes to a pool.
namespace signalbox::http {

namespace asio = boost::asio;
using Socket = asio::ip::tcp::socket;
using SocketError = boost::system::error_code;

/// How long a server that is stopping waits for a client to take its last words.
inline constexpr std::chrono::seconds lastWordsTimeout{1};

/// For an operation whose error is put into `error`, and not thrown.
inline auto errorInto(SocketError& error) {
    return asio::redirect_error(asio::use_awaitable, error);
}

/// Runs `work` on the pool, and goes on with its result on the caller's own thread.
template <typename Work>
asio::awaitable<std::invoke_result_t<Work>> onPool(asio::thread_pool& pool, const Work& work) {
    using Value = std::invoke_result_t<Work>;
    return asio::co_spawn(
        pool, [&work]() -> asio::awaitable<Value> { co_return work(); }, asio::use_awaitable);
}

} // namespace signalbox::http
