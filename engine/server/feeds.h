#pragma once

#include "signalbox/database/database.h"
#include "signalbox/http/message.h"
#include "signalbox/server/wire.h"

#include <set>

namespace signalbox::http {

/// The clients of websocket channels. Each has a cursor, and gets the next page after it once it has taken the
/// last: catching up and being live are the same thing, so there is no seam, and a slow client costs one page.
class Feeds {
public:
    Feeds(asio::io_context& context, Database database, Duration clientTimeout)
        : m_context(context), m_database(std::move(database)), m_clientTimeout(clientTimeout) {}

    /// Throws NotFound or InvalidInput unless the request names a feed and a cursor. It waits for the database.
    static void check(const Database& database, const Request& request, const std::string& channel);
    /// Takes a socket whose handshake has been read and checked.
    void adopt(Wire wire, const Request& request, const std::string& channel);
    int clientCount() const { return static_cast<int>(m_followers.size()); }
    /// Tells every client that the worker is stopping.
    void close();

private:
    class Follower;

    asio::awaitable<void> pollHeads();
    /// None while the database is away. Clients stay connected, and the next poll tries again.
    asio::awaitable<std::optional<Result>> tryQuery(std::string_view file, std::span<const Parameter> parameters = {});

    asio::io_context& m_context;
    Database m_database;
    Duration m_clientTimeout;
    std::set<Follower*> m_followers;
    bool m_polling = false;
    bool m_closing = false;
    asio::thread_pool m_readers{2};
};

} // namespace signalbox::http
