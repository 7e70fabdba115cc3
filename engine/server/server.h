#pragma once

#include "signalbox/database/database.h"

#include <filesystem>
#include <functional>

namespace signalbox {

struct ServerOptions {
    /// HOST:PORT, such as "127.0.0.1:8080", "localhost:8080" or "[::]:8080". Port 0 takes a free one.
    std::string listen;
    /// The bearer token for everything but signed sources and health. Without one, only those two are served.
    std::string token = {};
    /// How long a client may take to send one request, stay idle, or take its answer.
    Duration clientTimeout = std::chrono::seconds(20);
    /// When there are this many, a new connection takes the place of the one that has kept the server waiting
    /// longest.
    int maxConnections = 800;
    /// For development, on loopback only: serves everything without a token.
    bool open = false;
    /// Where the deliveries of sources wait while the database cannot take them. By default it is under
    /// $STATE_DIRECTORY, $XDG_STATE_HOME or ~/.local/state.
    std::filesystem::path spool = {};
    std::int64_t spoolBytes = std::int64_t{1} << 30;
    /// PEM files, with which it speaks HTTPS only. They may be replaced while it runs.
    std::filesystem::path tlsCertificate = {};
    std::filesystem::path tlsKey = {};
    /// With this it takes the port over from systemd, or from a running server of the same account and database, and
    /// hands it on in turn. It is called on the server's thread once a successor has the port and the clients have
    /// left.
    std::function<void()> onReplaced = {};
};

/// Serves HTTP ingest, sources, metrics, health and the websocket feed on one port, on threads of its own, until
/// it is destroyed. It is in the library signalbox_server.
class Server {
public:
    /// Returns once it listens. Throws InvalidInput for a malformed address or token, and Error if the
    /// port cannot be had.
    Server(Database database, ServerOptions options);
    /// Answers the requests that are at the database, and closes every connection.
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// Throws the InvalidInput that the constructor would, without listening.
    static void check(const ServerOptions& options);

    /// Whether it knows a source, and so has work to do while the database is away.
    bool hasSources() const;
    int port() const;
    /// Such as "http://127.0.0.1:8080".
    std::string url() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace signalbox
