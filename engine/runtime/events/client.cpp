#include "signalbox/events/client.h"

#include "signalbox/core/errors.h"
#include "signalbox/events/payload_schema.h"

#include <mutex>

namespace signalbox {
namespace {

template <typename Call>
auto onceMoreIfCutOff(const Call& call) {
    try {
        return call();
    } catch (const DatabaseUnavailable&) {
        return call();
    }
}

} // namespace

struct Client::SchemaCache {
    struct Entry {
        std::chrono::steady_clock::time_point readAt;
        std::string text;
        std::shared_ptr<const PayloadSchema> schema;
    };
    static constexpr std::size_t maxNames = 10'000;
    std::mutex mutex;
    std::map<std::string, Entry, std::less<>> entries;
};

Client::Client(Database database, std::optional<Duration> longestWait)
    : m_database(std::move(database)), m_longestWait(longestWait), m_schemas(std::make_shared<SchemaCache>()) {}

Emitted Client::send(Connection& connection, std::string_view name, const Json& payload, const EmitOptions& options,
                     const EventId& id) const {
    const auto call = [&](std::string_view sql, const auto&... more) {
        return connection.query(sql, name, payload, id, options.dedupeKey, unlessNull(options.metadata), more...);
    };
    const Result result =
        m_longestWait
            ? call("select signalbox.emit_event($1, $2, $3, $4, $5) from set_config('lock_timeout', $6, true)",
                   m_longestWait->count())
            : call("select signalbox.emit_event($1, $2, $3, $4, $5)");
    auto standing = result.value().id<EventId>();
    const bool repeated = standing != id;
    return {std::move(standing), repeated};
}

std::shared_ptr<const PayloadSchema> Client::schemaOf(std::string_view name, Connection* connection) const {
    const auto now = std::chrono::steady_clock::now();
    SchemaCache::Entry entry;
    {
        const std::lock_guard lock(m_schemas->mutex);
        if (const auto found = m_schemas->entries.find(name); found != m_schemas->entries.end()) {
            if (now - found->second.readAt < std::chrono::seconds(1))
                return found->second.schema;
            entry = found->second;
        }
    }
    constexpr std::string_view sql = "select signalbox.event_schema($1)";
    const Result result =
        connection ? connection->query(sql, name) : onceMoreIfCutOff([&] { return m_database.query(sql, name); });
    if (result.value().view() != entry.text) {
        entry.text = result.value().text();
        entry.schema = entry.text.empty() ? nullptr : std::make_shared<PayloadSchema>(result.value().json());
    }
    entry.readAt = now;

    const std::lock_guard lock(m_schemas->mutex);
    if (m_schemas->entries.size() >= SchemaCache::maxNames)
        m_schemas->entries.clear();
    return m_schemas->entries.insert_or_assign(std::string(name), std::move(entry)).first->second.schema;
}

void Client::checkPayload(std::string_view name, const Json& payload) const {
    if (const auto schema = schemaOf(name, nullptr))
        schema->check(payload, name);
}

Emitted Client::emitEvent(std::string_view name, const Json& payload, const EmitOptions& options) const {
    checkPayload(name, payload);
    const EventId id = options.id ? *options.id : EventId::generate();
    return onceMoreIfCutOff([&] { return send(*m_database.connection(), name, payload, options, id); });
}

Emitted Client::emitEvent(Connection& connection, std::string_view name, const Json& payload,
                          const EmitOptions& options) const {
    if (const auto schema = schemaOf(name, &connection))
        schema->check(payload, name);
    return send(connection, name, payload, options, options.id ? *options.id : EventId::generate());
}

std::vector<Emitted> Client::emitEvents(std::string_view name, const std::vector<NewEvent>& events,
                                        const Json& metadata) const {
    const auto schema = schemaOf(name, nullptr);
    std::vector<std::string> payloads;
    std::vector<std::optional<std::string>> keys;
    std::vector<EventId> ids;
    for (const NewEvent& event : events) {
        if (schema)
            schema->check(event.payload, name);
        payloads.push_back(event.payload.dump());
        keys.push_back(event.dedupeKey);
        ids.push_back(EventId::generate());
    }
    const Result result = onceMoreIfCutOff([&] {
        return m_database.query("select signalbox.emit_events($1, $2, $3, $4, $5)", name, payloads, keys, ids,
                                unlessNull(metadata));
    });

    std::vector<Emitted> emitted;
    emitted.reserve(ids.size());
    for (const Row row : result) {
        EventId& own = ids[emitted.size()];
        const bool repeated = row[0].view() != own.text();
        emitted.push_back({repeated ? row[0].id<EventId>() : std::move(own), repeated});
    }
    return emitted;
}

ExecutionId Client::invoke(std::string_view task, const Json& input, const InvokeOptions& options) const {
    const auto id = ExecutionId::generate();
    const Result result = onceMoreIfCutOff([&] {
        return m_database.query("select signalbox.invoke_task($1, $2, $3, $4, $5, nullif($6, ''), p_at => $7)", task,
                                input, id, options.dedupeKey, unlessNull(options.metadata), options.queue, options.at);
    });
    return result.value().id<ExecutionId>();
}

void Client::checkSchedule(const Schedule& schedule) const {
    Json tick = schedule.payload;
    if (tick.isObject())
        tick.set("scheduled_for", "2000-01-01T00:00:00Z");
    checkPayload(schedule.event, tick);
}

void Client::setSchedule(const Schedule& schedule) const {
    checkSchedule(schedule);
    onceMoreIfCutOff([&] {
        return m_database.query("select signalbox.set_schedule($1, $2, $3, $4, $5)", schedule.name, schedule.cron,
                                schedule.timezone, schedule.event, schedule.payload);
    });
}

bool Client::removeSchedule(std::string_view name) const {
    return onceMoreIfCutOff([&] { return m_database.query("select signalbox.remove_schedule($1)", name); })
        .value()
        .boolean();
}

} // namespace signalbox
