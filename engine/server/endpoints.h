#pragma once

#include "signalbox/events/joint_emit.h"
#include "signalbox/http/message.h"
#include "signalbox/server/server.h"

#include <span>

/// What answers a request once it has been admitted and read. These wait for the database, and may throw.
namespace signalbox::http {

/// `name` is the decoded rest of the path, for those that have one.
Response postCloudEventBatch(const Client& client, Request& request, const std::string& name);
Response allowCloudEvents(const Client& client, Request& request, const std::string& name);
Response getMetrics(const Client& client, Request& request, const std::string& name);
Response getHealth(const Client& client, Request& request, const std::string& name);

/// The event of a request, unless it brings a batch.
std::optional<AskedEvent> readEvent(const Request& request, const std::string& name);
std::optional<AskedEvent> readCloudEvent(const Request& request, const std::string& name);

inline constexpr std::string_view sourcesPath = "/v1/sources/";
inline constexpr std::string_view feedsPath = "/v1/feeds/";

struct Endpoint {
    std::string_view method;
    /// With a slash at its end, a name follows.
    std::string_view path;
    /// For what `read` gives no event of. Null also for sources, which go to the Reception, and for the feed.
    Response (*answer)(const Client&, Request&, const std::string&);
    bool needsToken;
    std::size_t maxBodyBytes;
    /// Of those that emit.
    std::optional<AskedEvent> (*read)(const Request&, const std::string&) = nullptr;
};

struct AdmittedRequest {
    const Endpoint* endpoint = nullptr;
    std::string name;
};

/// An admitted request, whose body has been read.
struct Posting {
    Request& request;
    const AdmittedRequest& admitted;
    std::optional<AskedEvent> event = {};
    std::optional<Response> response = {};
};

/// Gives a response to those whose events can be stored in one commit. The others are left for `answerAlone`.
void answerTogether(const Client& client, std::span<Posting* const> postings);
Response answerAlone(const Client& client, Posting& posting);

/// Decides on a request from its head alone. Throws Refusal.
AdmittedRequest admit(const Request& request, const ServerOptions& options);

} // namespace signalbox::http
