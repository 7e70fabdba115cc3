#include "tests/faults/operator.h"

#include "signalbox/core/errors.h"
#include "signalbox/effects/delivery_actions.h"
#include "signalbox/maintenance/maintenance.h"
#include "signalbox/replay/replay.h"

namespace signalbox::faults {

Operator::Operator(const std::string& url, Evidence& evidence, unsigned seed)
    : m_database(url), m_evidence(evidence), m_random(seed) {
    const auto every = [this](std::function<void()> action) {
        return std::jthread([this, action = std::move(action)](const std::stop_token& stop) { repeat(stop, action); });
    };
    m_deciding = every([this] {
        resolveAmbiguous();
        replaySome();
    });
    m_maintaining = every([this] { maintain(); });
}

void Operator::standBack() {
    m_deciding = {};
    m_maintaining = {};
}

void Operator::repeat(const std::stop_token& stop, const std::function<void()>& action) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(Duration(300))) {
        try {
            action();
        } catch (const DatabaseUnavailable&) {
            // The next round tries again.
        } catch (const Error& error) {
            m_evidence.noteMishap(std::string("an operator's action failed: ") + error.what());
        }
    }
}

Result Operator::noteAmbiguous() {
    Result rows = m_database.query(
        "select f.effect_key, f.sending_at, f.reason, f.channel,"
        "       (select payload -> 'n' from signalbox.event_log where id = f.event_id) as n "
        "from signalbox.list_ambiguous(100000) a join signalbox.effects f on f.effect_key = "
        "a.effect_key collate \"C\" where f.channel not in ('ordered', 'digests', 'service', 'pages', 'unpaged')");
    const std::lock_guard lock(m_evidence.mutex);
    for (const Row row : rows) {
        const Timestamp sentAt = row["sending_at"].isNull() ? Timestamp() : row["sending_at"].timestamp();
        m_evidence.ambiguities.insert({row["effect_key"].text(), sentAt, row["reason"].text()});
    }
    return rows;
}

void Operator::resolveAmbiguous() {
    for (const Row row : noteAmbiguous()) {
        const std::int64_t n = row["n"].integer();
        // Some are left for the judge to find.
        if (n / eventsPerCycle % 16 == 0)
            continue;
        std::unique_lock lock(m_evidence.mutex);
        Sighting& sighting = m_evidence.sightings.at(n).at(destinationNamed(row["channel"].view()));
        const bool unusual = m_random() % 5 == 0;
        const Resolution as = sighting.arrivals > 0 ? (unusual ? Resolution::Resend : Resolution::Delivered)
                                                    : (unusual ? Resolution::Discard : Resolution::Resend);
        sighting.resends += as == Resolution::Resend ? 1 : 0;
        sighting.discarded = sighting.discarded || as == Resolution::Discard;
        lock.unlock();
        // In bulk form, which passes over one that an earlier call settled before its reply was lost.
        if (DeliveryActions(m_database, "fault run").resolve({row["effect_key"].text()}, as, "by the log").changed > 0)
            m_evidence.count("resolved as " + std::string(toString(as)));
    }
}

void Operator::replaySome() {
    std::vector<EventId> events;
    // The newest, whose effects are under way, and those in trouble.
    for (const Row row : m_database.query(
             "(select id from signalbox.event_log order by emitted_at desc limit 20 offset $1) union "
             "(select f.event_id from signalbox.channels c, unnest(array['failed', 'ambiguous', 'discarded']) wanted,"
             " lateral (select event_id, id from signalbox.effects where channel = c.name and status = wanted"
             "          order by id desc limit 1) f where f.id % 2 = 0)",
             m_random() % 2000))
        events.push_back(row[0].id<EventId>());
    try {
        replayEvents(m_database, events, {.by = "fault run"});
        m_evidence.count("events replayed", static_cast<int>(events.size()));
    } catch (const NotFound&) {
        // Maintenance has just removed one of them.
    }
}

void Operator::maintain() {
    if (!m_maintenanceWanted)
        return;
    runMaintenance(m_database, {.by = "fault run"});
    m_maintenanceWanted = false;
    m_evidence.count("maintenance runs");
}

} // namespace signalbox::faults
