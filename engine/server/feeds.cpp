#include "signalbox/server/feeds.h"

#include "signalbox/core/log.h"
#include "signalbox/core/text.h"
#include "signalbox/database/sql_files.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>

#include <charconv>

namespace signalbox::http {
namespace {

namespace websocket = boost::beast::websocket;

constexpr Duration feedPollInterval{100};
constexpr std::uint16_t closedAsGone = 4404;
constexpr std::uint16_t closedAsStale = 4410;

std::optional<std::int64_t> cursorIn(std::string_view query) {
    const auto text = formValue(query, "cursor");
    if (!text)
        return std::nullopt;
    std::int64_t cursor = -1;
    const char* const end = text->data() + text->size();
    if (std::from_chars(text->data(), end, cursor).ptr != end || cursor < 0)
        throw InvalidInput("the cursor " + inQuotes(*text) + " is not one that the feed gave: it is a whole number");
    return cursor;
}

} // namespace

class Feeds::Follower : public std::enable_shared_from_this<Follower> {
public:
    Follower(Feeds& feeds, Wire wire, const Request& request, std::string channel)
        : m_feeds(feeds), m_stream(std::move(wire)), m_news(feeds.m_context), m_cutOff(feeds.m_context),
          m_channel(std::move(channel)), m_cursor(cursorIn(request.query)) {
        feeds.m_followers.insert(this);
        for (const char* name : {"host", "connection", "upgrade", "sec-websocket-key", "sec-websocket-version"})
            m_handshake.set(name, request.header(name).value_or("").substr(0, 1000));
        // Pings keep proxies from closing it, and a client that does not read answers none.
        m_stream.set_option(websocket::stream_base::timeout{feeds.m_clientTimeout, feeds.m_clientTimeout, true});
        m_stream.read_message_max(4096);
        m_stream.auto_fragment(false);
    }

    ~Follower() { m_feeds.m_followers.erase(this); }

    const std::string& channel() const { return m_channel; }

    /// A channel that is gone has no head: its page will tell.
    void hearOf(std::optional<std::int64_t> head) {
        if (!m_greeted || !head || head != m_cursor)
            m_news.cancel();
    }

    void hurry() {
        m_news.cancel();
        m_cutOff.expires_after(lastWordsTimeout);
        m_cutOff.async_wait([weak = weak_from_this()](const SocketError& /*cancelled*/) {
            if (const auto self = weak.lock())
                self->end();
        });
    }

    asio::awaitable<void> follow() {
        try {
            co_await m_stream.async_accept(m_handshake, asio::use_awaitable);
            asio::co_spawn(
                m_feeds.m_context, [self = shared_from_this()] { return self->listen(); }, asio::detached);
            const websocket::close_reason reason = co_await sendPages();
            co_await m_stream.async_close(reason, asio::use_awaitable);
        } catch (const boost::system::system_error& error) {
            log::debug("a client of the feed {} is gone: {}", m_channel, error.code().message());
        }
        end();
    }

private:
    void end() {
        SocketError ignored;
        m_stream.next_layer().socket().close(ignored);
        m_news.cancel();
    }

    /// Beast answers pings and closes only while something reads.
    asio::awaitable<void> listen() {
        SocketError error;
        for (boost::beast::flat_buffer unwanted; !error; unwanted.clear())
            co_await m_stream.async_read(unwanted, errorInto(error));
        if (error == boost::beast::error::timeout)
            log::info("dropping a client of the feed {} that does not read", m_channel);
        m_news.cancel();
    }

    /// Returns why the feed ends.
    asio::awaitable<websocket::close_reason> sendPages() {
        while (m_stream.is_open() && !m_feeds.m_closing) {
            const std::vector<Parameter> parameters{m_channel, toParameter(m_cursor)};
            const std::optional<Result> page = co_await m_feeds.tryQuery("queries/feed_page.sql", parameters);
            if (page && page->empty())
                co_return reasonOf(closedAsGone, "the channel has been removed or renamed");
            if (page) {
                if (const bool sent = co_await send(*page); !sent)
                    co_return reasonOf(closedAsStale, "the cursor is stale");
            }
            if (!m_feeds.m_closing && (!page || m_cursor == (*page)[0]["feed_head"].integer())) {
                SocketError woken;
                m_news.expires_after(m_feeds.m_clientTimeout);
                co_await m_news.async_wait(errorInto(woken));
            }
        }
        co_return reasonOf(websocket::going_away, "the worker is stopping");
    }

    /// Returns false if the cursor is stale.
    asio::awaitable<bool> send(const Result& page) {
        const std::int64_t head = page[0]["feed_head"].integer();
        const std::int64_t oldest = page[0]["feed_removed_to"].integer();
        m_cursor = m_cursor.value_or(head);
        // A cursor past the head is from another database, or from before a restore.
        const bool isStale = *m_cursor < oldest || *m_cursor > head;
        std::string frame;
        if (!std::exchange(m_greeted, true) || isStale) {
            frame = fmt::format(R"({{"type":"{}","cursor":{},"oldest_cursor":{},"head":{}}})",
                                isStale ? "stale" : "hello", *m_cursor, oldest, head);
            co_await m_stream.async_write(asio::buffer(frame), asio::use_awaitable);
        }
        for (int row = 0; !isStale && row < page.size() && !page[row]["position"].isNull(); ++row) {
            m_cursor = page[row]["position"].integer();
            frame =
                fmt::format(R"({{"type":"message","cursor":{},"message":{}}})", *m_cursor, page[row]["body"].view());
            co_await m_stream.async_write(asio::buffer(frame), asio::use_awaitable);
        }
        co_return !isStale;
    }

    static websocket::close_reason reasonOf(std::uint16_t code, const char* text) {
        return {static_cast<websocket::close_code>(code), text};
    }

    Feeds& m_feeds;
    websocket::stream<Wire, false> m_stream;
    websocket::request_type m_handshake{boost::beast::http::verb::get, "/", 11};
    /// Cancelled when there may be something to do.
    asio::steady_timer m_news;
    asio::steady_timer m_cutOff;
    std::string m_channel;
    /// None until the first page, for a client that wants new messages only.
    std::optional<std::int64_t> m_cursor;
    bool m_greeted = false;
};

void Feeds::check(const Database& database, const Request& request, const std::string& channel) {
    cursorIn(request.query);
    if (database.query(sqlFile("queries/feed_page.sql"), channel, std::nullopt).empty())
        throw NotFound("there is no websocket channel " + inQuotes(channel));
}

void Feeds::adopt(Wire wire, const Request& request, const std::string& channel) {
    const auto follower = std::make_shared<Follower>(*this, std::move(wire), request, channel);
    asio::co_spawn(
        m_context, [follower] { return follower->follow(); }, asio::detached);
    if (!std::exchange(m_polling, true))
        asio::co_spawn(m_context, pollHeads(), asio::detached);
}

void Feeds::close() {
    m_closing = true;
    for (Follower* follower : m_followers)
        follower->hurry();
}

asio::awaitable<void> Feeds::pollHeads() {
    asio::steady_timer pause(m_context);
    while (!m_followers.empty() && !m_closing) {
        pause.expires_after(feedPollInterval);
        co_await pause.async_wait(asio::use_awaitable);
        const std::optional<Result> result = co_await tryQuery("queries/feed_heads.sql");
        if (!result)
            continue;
        std::map<std::string_view, std::optional<std::int64_t>> heads;
        for (const Row row : *result)
            heads[row[0].view()] = row[1].integer();
        for (Follower* follower : m_followers)
            follower->hearOf(heads[follower->channel()]);
    }
    m_polling = false;
}

asio::awaitable<std::optional<Result>> Feeds::tryQuery(std::string_view file, std::span<const Parameter> parameters) {
    const auto query = [&]() -> std::optional<Result> {
        try {
            return m_database.connection()->execute(sqlFile(file), parameters);
        } catch (const Error& error) {
            log::debug("the feeds wait: {}", error.what());
            return std::nullopt;
        }
    };
    co_return co_await onPool(m_readers, query);
}

} // namespace signalbox::http
