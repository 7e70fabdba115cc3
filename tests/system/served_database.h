#pragma once

#include "signalbox/server/server.h"
#include "tests/support/test_database.h"
#include "tests/system/http_client.h"

namespace signalbox::test {

/// A test database with a server in front of it, on a free loopback port. Without a token it is open.
struct ServedDatabase : TestDatabase {
    explicit ServedDatabase(ServerOptions options = {}, TestServer& postgres = TestServer::shared())
        : TestDatabase(postgres), server(*this, {"127.0.0.1:0", options.token, options.clientTimeout,
                                                 options.maxConnections, options.token.empty()}) {}

    HttpReply post(const QByteArray& path, const QByteArray& body, const Headers& headers = {}) const {
        return httpPost(server.port(), path, body, headers);
    }
    HttpReply get(const QByteArray& path, const Headers& headers = {}) const {
        return httpGet(server.port(), path, headers);
    }
    /// The event "paid" needs a number in "total".
    void definePaid() const {
        query("insert into signalbox.event_definitions (name, origin, schema) values ('paid', 'code', $1)",
              R"({"required": ["total"], "properties": {"total": {"type": "number"}}})");
    }

    Server server;
};

} // namespace signalbox::test
