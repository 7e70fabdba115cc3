#include "tests/engine/model/model_alerts.h"

#include <utility>

namespace signalbox::test::model {

void ModelAlerts::resolve(const ModelEvent& over, std::size_t place) {
    std::map<int, ModelEffect> resolutions;
    for (ModelEffect& alert : m_ledger.effects) {
        if (alert.alertPlace.value_or(place) >= place || alert.isResolved || alert.line != over.team)
            continue;
        alert.isResolved = true;
        alert.awaitsUnmute = alert.mayFallBack = false;
        ModelLedger::withdrawIfNeedless(alert);
        resolutions[alert.channel].resolves.push_back(&alert);
    }
    for (const auto& [channel, told] : resolutions) {
        if (std::ranges::any_of(told.resolves, [](const ModelEffect* alert) {
                return alert->mayHaveArrived() || alert->status == Status::Pending;
            }))
            m_ledger.queue({.channel = channel,
                            .message = "over",
                            .events = {over},
                            .isOfEvent = false,
                            .line = over.team,
                            .keepsLine = true,
                            .resolves = told.resolves},
                           false);
    }
}

void ModelAlerts::sendMuted(ModelEffect& alert) {
    alert.awaitsUnmute = false;
    const bool isCovered = std::ranges::any_of(m_ledger.effects, [&](const ModelEffect& other) {
        return other.alertPlace && !other.isResolved && other.line == alert.line && other.channel == alert.channel &&
               (other.mayHaveArrived() || other.status == Status::Pending || other.awaitsUnmute);
    });
    if (!isCovered && alert.isDiscardedByMute)
        m_ledger.restart(alert);
}

bool ModelAlerts::runTimers() {
    bool hasHappened = false;
    // By index, as a fallback adds to them.
    for (std::size_t index = 0; index < m_ledger.effects.size(); ++index) { // NOLINT(modernize-loop-convert)
        ModelEffect& effect = m_ledger.effects[index];
        if (effect.mayFallBack && effect.fallsBackAt && *effect.fallsBackAt <= moments.at(m_moment)) {
            effect.mayFallBack = false;
            m_ledger.queue({.channel = fallbackChannel,
                            .message = effect.message,
                            .events = effect.events,
                            .line = effect.line,
                            .keepsLine = effect.keepsLine,
                            .alertPlace = effect.alertPlace},
                           isMuted(fallbackChannel));
            hasHappened = true;
        }
        if (effect.awaitsUnmute && !isMuted(effect.channel)) {
            sendMuted(effect);
            hasHappened = true;
        }
    }
    return hasHappened;
}

} // namespace signalbox::test::model
