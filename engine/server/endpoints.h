#pragma once

#include "signalbox/events/client.h"
#include "signalbox/http/message.h"
#include "signalbox/server/server.h"

/// What answers a request once it has been admitted and read. These wait for the database, and may throw.
namespace signalbox::http {

/// `name` is the decoded rest of the path, for those that have one.
Response postEvent(const Client& client, Request& request, const std::string& name);
Response postCloudEvents(const Client& client, Request& request, const std::string& name);
Response allowCloudEvents(const Client& client, Request& request, const std::string& name);
Response getMetrics(const Client& client, Request& request, const std::string& name);
Response getHealth(const Client& client, Request& request, const std::string& name);

Response emittedResponse(const Emitted& emitted);

inline constexpr std::string_view sourcesPath = "/v1/sources/";
inline constexpr std::string_view feedsPath = "/v1/feeds/";

struct Endpoint {
    std::string_view method;
    /// With a slash at its end, a name follows.
    std::string_view path;
    /// Null for sources, which go to the Reception, and for the feed, which takes over the connection.
    Response (*answer)(const Client&, Request&, const std::string&);
    bool needsToken;
    std::size_t maxBodyBytes;
};

struct AdmittedRequest {
    const Endpoint* endpoint = nullptr;
    std::string name;
};

/// Decides on a request from its head alone. Throws Refusal.
AdmittedRequest admit(const Request& request, const ServerOptions& options);

} // namespace signalbox::http
