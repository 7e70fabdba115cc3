#include "tests/engine/effects/delivery_rig.h"

#include "signalbox/channels/channel_settings.h"
#include "signalbox/core/errors.h"
#include "signalbox/effects/delivery_service.h"

namespace signalbox::test {

/// Queues an effect on the channel $1, with the template $2, for each of the ids that `events` gives.
static std::string queueing(const std::string& events) {
    return "select signalbox.queue_effects(array(select jsonb_populate_record(null::signalbox.wanted_effect,"
           " jsonb_build_object('channel_id', signalbox.channel_id($1), 'event_id', id, 'template', $2::text,"
           " 'effect_key', signalbox.build_effect_key(id, $1))) from " +
           events + " id))";
}

Sender::Sender(const Database& database) {
    const auto report = [this](Json problems) {
        const std::lock_guard lock(m_mutex);
        m_problems = std::move(problems);
    };
    m_service = makeDeliveryService(
        {Database(database.url()), "sender-" + newUuid(), [] {}, report, std::make_shared<Troubles>(database)});
    m_thread = std::thread([this] { run(); });
}

Sender::~Sender() {
    m_stopping = true;
    m_service->wake();
    m_thread.join();
}

void Sender::run() {
    for (;;) {
        const bool stopping = m_stopping;
        auto round = Service::Round::Busy;
        try {
            round = stopping ? m_service->finish() : m_service->work();
        } catch (const DatabaseUnavailable&) {
            ++m_failedRounds;
        } catch (const Error& error) {
            qFatal("the delivery service threw: %s", error.what());
        }
        if (round == Service::Round::Idle && stopping)
            return;
        m_idleRounds += round == Service::Round::Idle ? 1 : 0;
        if (round != Service::Round::Progress)
            m_service->sleep(Duration(20));
    }
}

void Sender::waitUntilIdle() {
    // The round under way may have begun before the caller's last change.
    const int enough = m_idleRounds + 2;
    if (!eventually([&] { return m_idleRounds >= enough; }))
        throw std::runtime_error("the delivery service did not come to rest");
}

Json Sender::problems() const {
    const std::lock_guard lock(m_mutex);
    return m_problems;
}

void DeliveryRig::addChannel(const std::string& name, Json settings, const Json& extra) const {
    for (const Json::Member& setting : extra.members())
        settings.set(setting.key, setting.value);
    query("with channel as (insert into signalbox.channels (name, kind, settings) values ($1, $2, $3)"
          "                 on conflict (name) do update set settings = excluded.settings returning id),"
          "     catalog as (update signalbox.catalog set generation = generation + 1) "
          "insert into signalbox.channel_states (channel_id) select id from channel on conflict do nothing",
          name, settings["kind"].text(), compileChannel(settings));
}

EventId DeliveryRig::emitEvent(const std::string& payload) const {
    return query("select signalbox.emit_event('invoice.paid', $1)", payload).value().id<EventId>();
}

std::string DeliveryRig::queue(const std::string& channel, const std::string& payload,
                               const std::optional<std::string>& messageTemplate) const {
    const EventId event = emitEvent(payload);
    query(queueing("unnest(array[$3::uuid])"), channel, messageTemplate, event);
    return EffectLedger::buildEffectKey(event, channel);
}

void DeliveryRig::queueMany(const std::string& channel, int effects) const {
    query(queueing("signalbox.emit_events('invoice.paid',"
                   " array(select jsonb_build_object('n', n) from generate_series(1, $3) n))"),
          channel, std::nullopt, effects);
}

QString DeliveryRig::outcomes(const std::string& key) const {
    return text(
        "select string_agg(outcome || case when a.late then ' (late)' else '' end, ',' order by a.token, a.late) "
        "from signalbox.effect_attempts a join signalbox.effect_ledger f on f.id = a.effect_id "
        "where effect_key = $1",
        key);
}

} // namespace signalbox::test
