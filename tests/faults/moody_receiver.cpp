#include "tests/faults/moody_receiver.h"

#include <thread>

namespace signalbox::faults {

MoodyReceiver::MoodyReceiver(Evidence& evidence) : m_evidence(evidence) {
    m_receiver.setRecording(false);
    m_receiver.setScript([this](const test::ReceivedRequest& request) { return serve(request); });
}

void MoodyReceiver::answerNext(const test::Answer& answer, int requests) {
    const std::lock_guard lock(m_evidence.mutex);
    m_moods.insert(m_moods.end(), requests, answer);
}

bool MoodyReceiver::holdRequestOf(int slot) {
    m_slotToHold = slot;
    for (int waited = 0; waited < 1000 && m_slotToHold >= 0; ++waited)
        std::this_thread::sleep_for(Duration(1));
    return m_slotToHold.exchange(-1) < 0;
}

test::Answer MoodyReceiver::serve(const test::ReceivedRequest& request) {
    const Json data = Json::parse(request.body)["data"];
    const std::lock_guard lock(m_evidence.mutex);
    test::Answer answer;
    if (request.header("x-worker") == "slot-" + std::to_string(m_slotToHold)) {
        m_slotToHold = -1;
        answer = test::Answer::stall();
    } else if (!m_moods.empty()) {
        answer = m_moods.front();
        m_moods.pop_front();
    }
    if (answer.status == 400 || answer.status == 429)
        return answer;

    if (request.target == "/processes") {
        Sighting& seen = m_evidence.bySendId[request.header("webhook-id")];
        seen.firstPlace = ++seen.arrivals == 1 ? ++m_evidence.arrivals : seen.firstPlace;
        seen.members = std::ssize(data.items());
        return answer;
    }
    Sighting& sighting = m_evidence.sightings.at(data["n"].asInt()).at(destinationNamed(request.target.substr(1)));
    const std::size_t idHash = std::hash<std::string>()(request.header("webhook-id"));
    sighting.idChanged = sighting.idChanged || (sighting.arrivals > 0 && sighting.idHash != idHash);
    sighting.idHash = idHash;
    ++sighting.arrivals;
    return answer;
}

} // namespace signalbox::faults
