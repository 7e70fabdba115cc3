#include "signalbox/server/server.h"

#include "signalbox/core/descriptors.h"
#include "signalbox/core/log.h"
#include "signalbox/server/access.h"
#include "signalbox/server/conversation.h"
#include "signalbox/server/responses.h"

#include <fcntl.h>

#include <sstream>
#include <thread>

namespace signalbox {
namespace {

namespace asio = boost::asio;

// Retries of a key that someone holds in an open transaction would otherwise take every thread.
constexpr std::chrono::seconds longestWaitForAKey{3};

asio::ip::tcp::acceptor acceptorFor(asio::io_context& context, const ServerOptions& options) {
    const asio::ip::tcp::endpoint address = http::parseListenAddress(options.listen);
    http::checkAccess(address, options);
    try {
        asio::ip::tcp::acceptor acceptor(context, address);
        fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
        return acceptor;
    } catch (const boost::system::system_error& error) {
        throw Error("cannot listen on " + options.listen + ": " + error.code().message());
    }
}

} // namespace

struct Server::State {
    State(const Database& database, const ServerOptions& options)
        : acceptor(acceptorFor(context, options)), address(acceptor.local_endpoint()),
          mostConnections(std::min(options.maxConnections, descriptorLimit() / 3)),
          site{Client(database, longestWaitForAKey),
               options,
               {context, database, options.clientTimeout},
               {database, options.spool, options.spoolBytes}} {
        asio::co_spawn(context, accept(), asio::detached);
        thread = std::jthread([this] { context.run(); });
    }

    /// The thread ends with the last connection.
    ~State() {
        asio::post(context, [this] {
            site.stopping = true;
            acceptor.close();
            site.feeds.close();
            while (site.peers.dropSlowest()) {
            }
        });
    }

    asio::awaitable<void> accept() {
        asio::steady_timer pause(context);
        while (!site.stopping) {
            http::SocketError error;
            http::Socket socket = co_await acceptor.async_accept(http::errorInto(error));
            if (!error && !site.stopping) {
                welcome(std::move(socket));
            } else if (error == asio::error::no_descriptors && !site.peers.dropSlowest()) {
                pause.expires_after(Duration(10));
                co_await pause.async_wait(asio::use_awaitable);
            }
        }
    }

    void welcome(http::Socket socket) {
        http::SocketError ignored;
        fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
        socket.non_blocking(true, ignored);
        socket.set_option(asio::ip::tcp::no_delay(true), ignored);
        if (site.peers.count() + site.feeds.clientCount() < mostConnections || site.peers.dropSlowest())
            http::converse(site, std::move(socket));
        else
            socket.write_some(asio::buffer(serialized(http::problem(503, "the server is busy"))), ignored);
    }

    asio::io_context context{1};
    asio::ip::tcp::acceptor acceptor;
    asio::ip::tcp::endpoint address;
    /// Its clients must not take the descriptors that sends need.
    int mostConnections;
    http::Site site;
    std::jthread thread;
};

void Server::check(const ServerOptions& options) {
    http::checkAccess(http::parseListenAddress(options.listen), options);
}

Server::Server(Database database, ServerOptions options) : m_state(std::make_unique<State>(database, options)) {
    log::info("listening on {}", url());
    if (options.token.empty() && !options.open)
        log::info("there is no token, so only sources and /healthz are served");
}

Server::~Server() = default;

bool Server::hasSources() const {
    return m_state->site.reception.knowsSources();
}

int Server::port() const {
    return m_state->address.port();
}

std::string Server::url() const {
    return (std::ostringstream() << "http://" << m_state->address).str();
}

} // namespace signalbox
