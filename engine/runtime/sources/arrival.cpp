#include "signalbox/sources/arrival.h"

#include "signalbox/core/log.h"
#include "signalbox/core/text.h"
#include "signalbox/sources/quarantine.h"

#include <utility>

namespace signalbox {
namespace {

using http::Response;

Response answerFor(const std::vector<Emitted>& emitted, bool isSplit) {
    if (!isSplit)
        return Response::ofEmit(emitted.at(0).id.text(), emitted.at(0).repeated);
    Json ids = Json::array();
    for (const Emitted& event : emitted)
        ids.push(event.id.text());
    return Response::json({{"ids", ids}});
}

Response quarantine(const Database& database, const Arrival& arrival, const std::string& identity,
                    const InvalidInput& error) {
    const auto id = putInQuarantine(database, arrival.source, arrival.request, identity, error.what());
    if (!id)
        throw http::Refusal(503, "the quarantine is full, and it cannot become an event");
    log::warn("source {} put a delivery in quarantine as {}: {}", arrival.source, *id, error.what());
    Json answer{{"quarantined", *id}, {"reason", storableText(error.what())}};
    if (!error.field().empty())
        answer.set("field", storableText(error.field()));
    Response response = Response::json(answer);
    response.status = 202;
    return response;
}

} // namespace

Response storeArrival(const Client& client, const Arrival& arrival, const Json& settings) {
    if (settings.isNull())
        return quarantine(client.database(), arrival, arrival.id.text(),
                          InvalidInput("its source was removed while it was in a worker's spool"));
    const Source source(arrival.source, settings);
    Intake intake;
    try {
        intake = source.read(arrival.request);
        if (intake.handshake)
            return Response::json(*intake.handshake);
        if (arrival.wasSpooled)
            intake.metadata.set("spooled_at", formatTimestamp(arrival.receivedAt));
        return answerFor(intake.emitWith(client, arrival.id), settings.find("split") != nullptr);
    } catch (const InvalidInput& error) {
        return quarantine(client.database(), arrival, source.identityOf(arrival.request, std::exchange(intake, {})),
                          error);
    }
}

} // namespace signalbox
