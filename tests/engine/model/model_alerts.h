#pragma once

#include "tests/engine/model/model_workflows.h"

namespace signalbox::test::model {

/// The rules for fallbacks and resolutions, as the manual has them.
class ModelAlerts {
public:
    ModelAlerts(const int& moment, const ModelWorkflows::Mutes& mutedUntil, ModelLedger& ledger)
        : m_moment(moment), m_mutedUntil(mutedUntil), m_ledger(ledger) {}

    /// Ends the open alerts of the team of the event at this place.
    void resolve(const ModelEvent& over, std::size_t place);
    /// Sends the fallbacks that are due and the alerts whose mute is over. Returns whether there were any.
    bool runTimers();

private:
    bool isMuted(int channel) const { return m_mutedUntil.at(channel) > moments.at(m_moment); }
    void sendMuted(ModelEffect& alert);

    const int& m_moment;
    const ModelWorkflows::Mutes& m_mutedUntil;
    ModelLedger& m_ledger;
};

} // namespace signalbox::test::model
