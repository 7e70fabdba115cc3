#include "signalbox/events/joint_emit.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"
#include "signalbox/core/text_decoding.h"

namespace signalbox {

void JointEmit::add(const AskedEvent& event, std::function<void(const Emitted&)> onStored) {
    // What is not text would fail the whole statement.
    if (!encodingProblem(event.name).empty() || !encodingProblem(event.dedupeKey.value_or("")).empty())
        return;
    m_client.checkPayload(event.name, event.payload);
    m_payloads.push_back(event.payload.dump());
    m_metadata.push_back(unlessNull(event.metadata));
    m_names.push_back(event.name);
    m_dedupeKeys.push_back(event.dedupeKey);
    m_ids.push_back(event.id);
    m_callbacks.push_back(std::move(onStored));
}

void JointEmit::commit() try {
    if (m_ids.empty())
        return;
    const Result stored = m_client.database().query("select signalbox.emit_together($1, $2, $3, $4, $5)", m_names,
                                                    m_payloads, m_dedupeKeys, m_ids, m_metadata);
    for (std::size_t index = 0; index < m_ids.size(); ++index) {
        if (const Field standing = stored[static_cast<int>(index)][0]; !standing.isNull())
            m_callbacks[index]({standing.id<EventId>(), standing.view() != m_ids[index].text()});
    }
} catch (const Error& error) {
    log::debug("{} events could not share a commit: {}", m_ids.size(), error.what());
}

} // namespace signalbox
