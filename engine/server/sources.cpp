#include "signalbox/core/log.h"
#include "signalbox/core/text.h"
#include "signalbox/server/endpoints.h"
#include "signalbox/sources/quarantine.h"

namespace signalbox::http {
namespace {

Response answerFor(const Intake& intake, const std::vector<Emitted>& emitted, bool isSplit) {
    if (intake.handshake)
        return Response::json(*intake.handshake);
    if (!isSplit)
        return emittedResponse(emitted.at(0));
    Json ids = Json::array();
    for (const Emitted& event : emitted)
        ids.push(event.id.text());
    return Response::json({{"ids", ids}});
}

Response acceptDelivery(const Client& client, Request& request, const std::string& name, const Row& stored) {
    const Json settings = stored["settings"].json();
    const Source source(name, settings);
    try {
        source.authenticate(request, stored["now"].timestamp());
    } catch (const Refusal& refusal) {
        if (refusal.status() == 401)
            client.database().query("select signalbox.count_for_source('source_refusals', $1)", name);
        if (refusal.status() == 401 && settings["auth"]["scheme"].text() == "basic")
            throw Refusal(401, refusal.what(), {{"WWW-Authenticate", "Basic realm=\"Signalbox\""}});
        throw;
    }
    source.dropCredentials(request);

    Intake intake;
    try {
        intake = source.read(request);
        return answerFor(intake, intake.emitWith(client), settings.find("split") != nullptr);
    } catch (const InvalidInput& error) {
        const std::string identity = source.identityOf(request, std::exchange(intake, {}));
        const auto id = putInQuarantine(client.database(), name, request, identity, error.what());
        if (!id)
            throw Refusal(503, "it cannot become an event, and the quarantine is full: " + std::string(error.what()));
        log::warn("source {} put a delivery in quarantine as {}: {}", name, *id, error.what());
        Json answer{{"quarantined", *id}, {"reason", storableText(error.what())}};
        if (!error.field().empty())
            answer.set("field", storableText(error.field()));
        Response response = Response::json(answer);
        response.status = 202;
        return response;
    }
}

} // namespace

Response postToSource(const Client& client, Request& request, const std::string& name) {
    const Result source =
        client.database().query("select settings, signalbox.now() from signalbox.sources where name = $1", name);
    if (source.empty())
        throw NotFound("there is no source " + inQuotes(name));
    try {
        return acceptDelivery(client, request, name, source[0]);
    } catch (const std::exception& error) {
        // A provider may never try again, and then this line is all that is left of its event.
        log::warn("source {} refused a delivery: {}", name, error.what());
        throw;
    }
}

} // namespace signalbox::http
