#include "signalbox/server/conversation.h"

#include "signalbox/core/log.h"
#include "signalbox/core/text.h"
#include "signalbox/server/endpoints.h"
#include "signalbox/server/request_parser.h"
#include "signalbox/server/responses.h"

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>

namespace signalbox::http {
namespace {

constexpr std::chrono::seconds longestWaitForAThread{10};
constexpr std::chrono::seconds longestWaitForRoom{5};
// A larger body would keep the others waiting while it is parsed.
constexpr std::size_t mostBytesToShareACommit = std::size_t{32} * 1024;
constexpr std::size_t firstReadBytes = 2048;
constexpr std::size_t bodyReadBytes = std::size_t{64} * 1024;

class Conversation : public Peers::Peer, public std::enable_shared_from_this<Conversation> {
public:
    Conversation(Site& site, Wire wire)
        : Peer(site.peers), m_site(site), m_wire(std::move(wire)), m_deadline(m_wire.get_executor()) {}

    void drop() override {
        SocketError ignored;
        if (isOpen())
            m_wire.socket().close(ignored);
        leave();
    }

    void giveWay() override {
        SocketError ignored;
        m_hasGivenWay = true;
        m_wire.socket().cancel(ignored);
    }

    asio::awaitable<void> run() {
        if (const bool isSecured = co_await shakeHands(); !isSecured)
            co_return;
        for (bool keepAlive = true; keepAlive;) {
            m_parser.emplace();
            startWaiting();
            std::optional<Response> response;
            keepAlive = false;
            try {
                response = co_await nextResponse();
                keepAlive = m_parser->is_done() && m_parser->keep_alive() && !m_site.isLeaving;
            } catch (const std::exception&) {
                response = currentProblem();
                logIfLost(*response);
            }
            if (!response || !isOpen())
                co_return;
            const std::string bytes = serialized(*response, {keepAlive, m_parser->request().method == "HEAD"});
            m_parser.reset();
            hold(0);
            startWaiting();
            const bool sent = co_await send(bytes);
            if (!sent || m_site.stopping)
                co_return;
            m_buffer.shrink_to_fit();
        }
        co_await discardTheRest();
    }

private:
    bool isOpen() { return !m_isHandedOn && m_wire.socket().is_open(); }

    asio::awaitable<bool> shakeHands() {
        if (!m_wire.tls())
            co_return true;
        startWaiting();
        SocketError error;
        co_await m_wire.tls()->async_handshake(asio::ssl::stream_base::server, errorInto(error));
        if (error.category() == asio::error::get_ssl_category() &&
            ERR_GET_REASON(error.value()) == SSL_R_HTTP_REQUEST) {
            SocketError ignored;
            m_wire.socket().write_some(asio::buffer(serialized(problem(400, "this port takes HTTPS"))), ignored);
        }
        if (error)
            log::debug("a TLS handshake failed: {}", error.message());
        co_return !error;
    }

    /// A provider may never try again, and then this line is all that is left of its event.
    void logIfLost(const Response& refusal) {
        const std::string& path = m_parser->request().path;
        if (!path.starts_with(sourcesPath) || refusal.status == 405)
            return;
        const std::string why = Json::parse(refusal.body)["detail"].text();
        log::warn("a request to {} was refused before it was read: {}", inQuotes(path), why);
        if (refusal.status == 503)
            m_site.reception.noteRefusal(path.substr(sourcesPath.size()), why);
    }

    /// None if the connection is gone, or has become a feed's.
    asio::awaitable<std::optional<Response>> nextResponse() {
        Request& request = m_parser->request();
        if (const bool begun = co_await awaitFirstBytes(); !begun)
            co_return std::nullopt;
        while (!m_parser->is_header_done()) {
            if (const bool more = co_await readSome(); !more)
                co_return std::nullopt;
        }
        const AdmittedRequest admitted = admit(request, m_site.options);
        if (admitted.endpoint->path == feedsPath) {
            co_await handToFeeds(admitted.name);
            co_return std::nullopt;
        }
        m_parser->acceptBody(admitted.endpoint->maxBodyBytes);
        co_await awaitRoom(m_parser->content_length().value_or(0));
        if (lowerCase(request.header("expect").value_or("")) == "100-continue")
            co_await send("HTTP/1.1 100 Continue\r\n\r\n");
        while (!m_parser->is_done()) {
            if (const bool more = co_await readSome(); !more)
                co_return std::nullopt;
        }
        if (admitted.endpoint->path == sourcesPath)
            co_return co_await atTheReception(admitted.name);
        // A load balancer asks this: a worker with a spool takes deliveries without its database.
        if (request.path == "/healthz" && request.query == "for=sources" && m_site.reception.knowsSources())
            co_return Response::json(Json::parse(R"({"status": "ok"})"));
        Posting posting{request, admitted};
        const auto readAt = startWorking();
        if (admitted.endpoint->read && request.body.size() <= mostBytesToShareACommit)
            co_await m_site.postings.join(posting);
        if (posting.response)
            co_return std::move(posting.response);
        const std::function<Response()> answer = [&] { return answerAlone(m_site.client, posting); };
        co_return co_await atTheDatabase(answer, readAt);
    }

    asio::awaitable<void> handToFeeds(const std::string& channel) {
        const std::function<Response()> check = [&] {
            Feeds::check(m_site.client.database(), m_parser->request(), channel);
            return Response();
        };
        co_await atTheDatabase(check, startWorking());
        if (m_site.stopping || m_site.feeds.clientCount() >= m_site.options.maxConnections / 2)
            throw Refusal(503, "this worker has as many feed clients as it takes");
        m_isHandedOn = true;
        m_site.feeds.adopt(std::move(m_wire), m_parser->request(), channel);
    }

    asio::awaitable<Response> atTheReception(const std::string& source) {
        Reception::Delivery delivery{{source, std::move(m_parser->request())}, startWorking()};
        if (delivery.arrival.request.body.size() <= mostBytesToShareACommit)
            co_await m_site.deliveries.join(delivery);
        if (delivery.response)
            co_return *std::move(delivery.response);
        const auto receive = [&] {
            try {
                return m_site.reception.receive(delivery);
            } catch (const std::exception&) {
                return currentProblem();
            }
        };
        co_return co_await onPool(m_site.receivers, receive);
    }

    std::chrono::steady_clock::time_point startWorking() {
        m_isWorking = true;
        return std::chrono::steady_clock::now();
    }

    asio::awaitable<Response> atTheDatabase(const std::function<Response()>& work,
                                            std::chrono::steady_clock::time_point queuedAt) {
        const auto unlessTooLate = [&] {
            if (m_site.stopping || std::chrono::steady_clock::now() - queuedAt > longestWaitForAThread)
                throw Refusal(503, m_site.stopping ? "the worker is stopping" : "the database is not keeping up");
            return work();
        };
        co_return co_await onPool(m_parser->request().method == "POST" ? m_site.emitters : m_site.observers,
                                  unlessTooLate);
    }

    /// The time for a request begins with them, however long the connection was idle.
    asio::awaitable<bool> awaitFirstBytes() {
        if (m_buffer.size() > 0)
            co_return true;
        SocketError error;
        const std::size_t bytes = co_await m_wire.async_read_some(m_buffer.prepare(firstReadBytes), errorInto(error));
        m_buffer.commit(bytes);
        if (!error && isOpen())
            startWaiting();
        co_return !error;
    }

    /// Large bodies take turns, since a sender may not try again. One that stalls is waited for only briefly.
    asio::awaitable<void> awaitRoom(std::size_t bytes) {
        const auto latest = std::chrono::steady_clock::now() + longestWaitForRoom;
        while (!book(bytes) && isOpen() && std::chrono::steady_clock::now() < latest) {
            asio::steady_timer pause(m_wire.get_executor(), Duration(20));
            co_await pause.async_wait(asio::use_awaitable);
        }
    }

    asio::awaitable<bool> readSome() {
        // Beast reads no more at once than the buffer has room for.
        if (m_parser->is_header_done() && m_parser->bufferedBytes() > 4096)
            m_buffer.reserve(bodyReadBytes);
        SocketError error;
        co_await boost::beast::http::async_read_some(m_wire, m_buffer, *m_parser, errorInto(error));
        if (m_hasGivenWay)
            throw Refusal(503, "the server is busy");
        m_parser->refuseFor(error);
        if (error || !isOpen())
            co_return false;
        hold(m_parser->bufferedBytes());
        co_return true;
    }

    asio::awaitable<bool> send(std::string_view bytes) {
        SocketError error;
        co_await asio::async_write(m_wire, asio::buffer(bytes), errorInto(error));
        co_return !error;
    }

    /// Closing on unread bytes would reset the connection before the client has read its answer.
    asio::awaitable<void> discardTheRest() {
        SocketError error;
        if (m_wire.tls())
            co_await m_wire.tls()->async_shutdown(errorInto(error));
        m_wire.socket().shutdown(Socket::shutdown_send, error);
        m_buffer.clear();
        const asio::mutable_buffer bin = m_buffer.prepare(bodyReadBytes / 4);
        while (!error)
            co_await m_wire.socket().async_read_some(bin, errorInto(error));
    }

    // Not tcp_stream's timeout, which closes the socket before a 408 can be written.
    void startWaiting() {
        m_isWorking = false;
        m_waitingSince = std::chrono::steady_clock::now();
        m_deadline.expires_after(m_site.stopping ? lastWordsTimeout : m_site.options.clientTimeout);
        m_deadline.async_wait([weak = weak_from_this()](const SocketError& cancelled) {
            if (const auto self = weak.lock(); self && !cancelled)
                self->dropIfOverdue();
        });
    }

    void dropIfOverdue() {
        if (m_isWorking || m_deadline.expiry() > std::chrono::steady_clock::now())
            return;
        // TLS cannot write while its read is under way.
        if (m_parser && m_parser->got_some() && isOpen() && !m_wire.tls()) {
            const std::string why = "the request did not arrive within " + formatDuration(m_site.options.clientTimeout);
            SocketError ignored;
            m_wire.socket().write_some(asio::buffer(serialized(problem(408, why))), ignored);
        }
        drop();
    }

    Site& m_site;
    Wire m_wire;
    /// A feed takes the wire with it.
    bool m_isHandedOn = false;
    asio::steady_timer m_deadline;
    boost::beast::flat_buffer m_buffer{maxHeadBytes + bodyReadBytes};
    /// None while an answer is being sent.
    std::optional<RequestParser> m_parser;
    bool m_hasGivenWay = false;
};

} // namespace

void converse(Site& site, Wire wire) {
    const auto executor = wire.get_executor();
    const auto conversation = std::make_shared<Conversation>(site, std::move(wire));
    asio::co_spawn(
        executor, [conversation] { return conversation->run(); }, asio::detached);
}

} // namespace signalbox::http
