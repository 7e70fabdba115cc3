#include "signalbox/server/responses.h"

#include "signalbox/core/log.h"
#include "signalbox/core/text.h"

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/write.hpp>

#include <sstream>

namespace signalbox::http {
namespace {

namespace wire = boost::beast::http;

std::string statusText(int status) {
    return wire::obsolete_reason(wire::int_to_status(status));
}

// The cause names hosts and roles, and a source's or a health check's caller has shown no token.
Response unavailable(const Error& cause) {
    log::warn("answering 503: {}", cause.what());
    return problem(503, "the database is not available just now: send the request again");
}

} // namespace

Response problem(int status, std::string_view detail, const std::string& field) {
    Json body{
        {"type", "about:blank"}, {"title", statusText(status)}, {"status", status}, {"detail", storableText(detail)}};
    if (!field.empty() || status == 422)
        body.set("field", storableText(field));
    Response response{status, "application/problem+json", body.dump() + '\n'};
    if (status == 503)
        response.headers.emplace("Retry-After", "5");
    return response;
}

Response currentProblem() {
    try {
        throw;
    } catch (const Refusal& refusal) {
        Response response = problem(refusal.status(), refusal.what());
        response.headers.insert(refusal.headers().begin(), refusal.headers().end());
        return response;
    } catch (const SchemaViolation& error) {
        return problem(422, error.what(), error.field());
    } catch (const TooLarge& error) {
        return problem(413, error.what());
    } catch (const InvalidInput& error) {
        return problem(400, error.what());
    } catch (const NotFound& error) {
        return problem(404, error.what());
    } catch (const DatabaseUnavailable& error) {
        return unavailable(error);
    } catch (const SchemaMismatch& error) {
        return unavailable(error);
    } catch (const std::exception& error) {
        // A deadlock, a timeout or a cancelled statement: nothing was stored, and another try may work.
        const auto* fromServer = dynamic_cast<const DatabaseError*>(&error);
        if (fromServer && (fromServer->sqlState().starts_with("40") || fromServer->sqlState().starts_with("5")))
            return unavailable(*fromServer);
        log::error("answering 500: {}", error.what());
        return problem(500, "the request failed; the worker's log has the cause");
    }
}

std::string serialized(const Response& response, Framing framing) {
    wire::response<wire::empty_body> head(wire::int_to_status(response.status), 11);
    head.set(wire::field::content_type, response.contentType);
    head.content_length(response.body.size());
    head.set(wire::field::connection, framing.keepAlive ? "keep-alive" : "close");
    head.set(wire::field::cache_control, "no-store");
    head.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers)
        head.set(name, value);
    return (std::ostringstream() << head.base() << (framing.headOnly ? "" : response.body)).str();
}

} // namespace signalbox::http
