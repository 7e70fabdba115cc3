#include "signalbox/oversight/actions/channel_test.h"

#include "signalbox/oversight/queries/status.h"
#include "signalbox/oversight/traces/traces.h"

#include <thread>

namespace signalbox {

Report testChannel(const Operator& actor, Reader& reader, const std::string& channel, const std::string& text,
                   Progress& progress) {
    const std::string key = actor.deliveries().sendTestMessage(channel, text);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    EffectFacts effect;
    bool hasWorkers = true;
    for (;; std::this_thread::sleep_for(Duration(150))) {
        reader.snapshot([&] {
            effect = readRow(reader, EffectFactsQuery{.key = key}).value();
            hasWorkers = !readRows(reader, WorkersQuery{}).empty();
        });
        const bool isHeld = !hasWorkers || effect.paused || !effect.problem.empty();
        const bool wasTried = effect.status != EffectStatus::Pending || (effect.attempts > 0 && effect.owner.empty());
        if (isHeld || wasTried || progress.stopRequested() || std::chrono::steady_clock::now() > deadline)
            break;
        progress.report(0, 0, "Waiting for the receiver's answer");
    }
    const Trace::Finding finding = findingOfEffect(effect);
    const bool unserved = !hasWorkers && effect.status == EffectStatus::Pending;
    return {finding.text + (unserved ? " No worker is running." : ""),
            finding.tone,
            {{1, "test message", linkToEffect(key, effect.status),
              Json{{"effect_key", key}, {"status", nameOf(effect.status)}}}}};
}

} // namespace signalbox
