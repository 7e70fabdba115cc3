#include "signalbox/server/server.h"

#include "signalbox/core/descriptors.h"
#include "signalbox/core/log.h"
#include "signalbox/database/address.h"
#include "signalbox/database/migrations.h"
#include "signalbox/server/access.h"
#include "signalbox/server/certificate.h"
#include "signalbox/server/conversation.h"
#include "signalbox/server/handover.h"
#include "signalbox/server/responses.h"

#include <fcntl.h>

#include <sstream>
#include <thread>

namespace signalbox {
namespace {

namespace asio = boost::asio;

// Retries of a key that someone holds in an open transaction would otherwise take every thread.
constexpr std::chrono::seconds longestWaitForAKey{3};

asio::ip::tcp::endpoint checkedAddress(const ServerOptions& options) {
    asio::ip::tcp::endpoint address = http::parseListenAddress(options.listen);
    http::checkAccess(address, options);
    return address;
}

} // namespace

struct Server::State {
    State(const Database& database, const ServerOptions& options)
        : address(checkedAddress(options)), certificate(options),
          mostConnections(std::min(options.maxConnections, descriptorLimit() / 3)),
          site{Client(database, longestWaitForAKey),
               options,
               {context, database, options.clientTimeout},
               {database, options.spool, options.spoolBytes}} {
        // Last, so that a port is not taken over by a server that then fails to start.
        listen();
        asio::co_spawn(context, accept(), asio::detached);
        if (options.onReplaced && !isInherited)
            asio::co_spawn(context, awaitSuccessor(), asio::detached);
        thread = std::jthread([this] { context.run(); });
    }

    /// The thread ends with the last connection.
    ~State() { asio::co_spawn(context, stop(), asio::detached); }

    void listen() {
        const ServerOptions& options = site.options;
        std::optional<int> given = options.onReplaced ? http::inheritedListener() : std::nullopt;
        isInherited = given.has_value();
        try {
            if (!given)
                acceptor = {context, address};
        } catch (const boost::system::system_error& error) {
            if (options.onReplaced && error.code() == asio::error::address_in_use)
                given = takeOver();
            if (!given)
                throw Error("cannot listen on " + options.listen + ": " + error.code().message());
        }
        if (given)
            acceptor.assign(address.protocol(), *given);
        fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
        address = acceptor.local_endpoint();
        // What was checked is not what systemd listens on.
        http::checkAccess(address, options);
    }

    std::optional<int> takeOver() {
        if (!site.reception.knowsSources())
            requireCurrentSchema(site.client.database());
        const std::optional<int> listener =
            http::Handover(context, addressOf(site.client.database().url()), address).takeOver();
        if (listener)
            log::info("this worker takes the port over from another");
        return listener;
    }

    asio::awaitable<void> awaitSuccessor() {
        handover.emplace(context, addressOf(site.client.database().url()), address);
        if (const bool isTaken = co_await handover->offer(acceptor.native_handle()); !isTaken)
            co_return;
        log::info("another worker has taken over the port, so this one finishes what it has and ends");
        co_await letClientsLeave(std::chrono::seconds(5));
        site.options.onReplaced();
    }

    /// Each client is served once more, and told to connect anew.
    asio::awaitable<void> letClientsLeave(Duration longest) {
        site.isLeaving = true;
        acceptor.close();
        asio::steady_timer pause(context);
        for (const auto latest = std::chrono::steady_clock::now() + longest;
             site.peers.count() > 0 && !site.stopping && std::chrono::steady_clock::now() < latest;) {
            pause.expires_after(Duration(10));
            co_await pause.async_wait(asio::use_awaitable);
        }
    }

    asio::awaitable<void> stop() {
        if (handover)
            handover->close();
        co_await letClientsLeave(isInherited ? http::lastWordsTimeout : Duration(0));
        site.stopping = true;
        site.feeds.close();
        while (site.peers.dropSlowest()) {
        }
    }

    asio::awaitable<void> accept() {
        asio::steady_timer pause(context);
        while (acceptor.is_open()) {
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
            http::converse(site, {std::move(socket), certificate.present()});
        else if (site.options.tlsCertificate.empty())
            socket.write_some(asio::buffer(serialized(http::problem(503, "the server is busy"))), ignored);
    }

    asio::io_context context{1};
    asio::ip::tcp::acceptor acceptor{context};
    asio::ip::tcp::endpoint address;
    /// The socket is systemd's, and outlives this process.
    bool isInherited = false;
    std::optional<http::Handover> handover;
    http::Certificate certificate;
    /// Its clients must not take the descriptors that sends need.
    int mostConnections;
    http::Site site;
    std::jthread thread;
};

void Server::check(const ServerOptions& options) {
    checkedAddress(options);
    http::Certificate{options};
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
    return (std::ostringstream() << (m_state->site.options.tlsCertificate.empty() ? "http://" : "https://")
                                 << m_state->address)
        .str();
}

} // namespace signalbox
