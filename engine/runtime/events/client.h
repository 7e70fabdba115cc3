#pragma once

#include "signalbox/database/database.h"

// Qt defines `emit` as nothing unless QT_NO_EMIT is set. Such a program calls emitEvent.
#pragma push_macro("emit")
#undef emit

namespace signalbox {

class PayloadSchema;

struct EmitOptions {
    /// The caller's own key, scoped to the event name. A repeat stores nothing and returns the first id.
    std::optional<std::string> dedupeKey = {};
    Json metadata = {};
    /// Makes repeating this very call harmless. One is made if none is given.
    std::optional<EventId> id = {};
};

struct NewEvent {
    Json payload;
    std::optional<std::string> dedupeKey = {};
};

struct Emitted {
    EventId id;
    /// The key was remembered, and `id` is the first event's.
    bool repeated = false;
};

struct InvokeOptions {
    /// Scoped to task and queue. A repeat returns the existing execution, and replaces its input if it has
    /// not started.
    std::optional<std::string> dedupeKey = {};
    Json metadata = {};
    /// The task's own queue if empty.
    std::string queue = {};
    /// When it starts, if not at once. A repeat moves that time while it is still to come.
    std::optional<Timestamp> at = {};
};

/// A schedule that is set at run time.
struct Schedule {
    std::string name;
    std::string cron;
    std::string timezone = "UTC";
    std::string event;
    Json payload = Json::object();
};

/// Emits events and invokes tasks, from any thread. A call that loses its connection is repeated once under
/// the same id. Payloads are checked against their schema, which is read again after a second.
class Client {
public:
    /// `emit` waits for an open transaction that holds the same dedupe key: for ever, or for `longestWait`, which
    /// then also holds for the rest of the caller's own transaction.
    explicit Client(Database database, std::optional<Duration> longestWait = {});

    EventId emit(std::string_view name, const Json& payload = Json::object(), const EmitOptions& options = {}) const {
        return emitEvent(name, payload, options).id;
    }
    /// Inside the caller's transaction on `connection`.
    EventId emit(Connection& connection, std::string_view name, const Json& payload,
                 const EmitOptions& options = {}) const {
        return emitEvent(connection, name, payload, options).id;
    }
    Emitted emitEvent(std::string_view name, const Json& payload, const EmitOptions& options = {}) const;
    Emitted emitEvent(Connection& connection, std::string_view name, const Json& payload,
                      const EmitOptions& options = {}) const;
    /// All or none, at most 100,000. The results are in the order of `events`.
    std::vector<Emitted> emitEvents(std::string_view name, const std::vector<NewEvent>& events,
                                    const Json& metadata = {}) const;

    /// Throws SchemaViolation if `name` has a schema and `payload` does not fit it.
    void checkPayload(std::string_view name, const Json& payload) const;

    /// Starts a task that some worker or definitions file has defined.
    ExecutionId invoke(std::string_view task, const Json& input = Json::object(),
                       const InvokeOptions& options = {}) const;

    /// `checkPayload` for the events of its ticks.
    void checkSchedule(const Schedule& schedule) const;
    /// Adds or changes one. `apply` leaves it alone.
    void setSchedule(const Schedule& schedule) const;
    /// False if there is none of this name.
    bool removeSchedule(std::string_view name) const;

    const Database& database() const { return m_database; }

private:
    struct SchemaCache;
    std::shared_ptr<const PayloadSchema> schemaOf(std::string_view name, Connection* connection) const;
    Emitted send(Connection& connection, std::string_view name, const Json& payload, const EmitOptions& options,
                 const EventId& id) const;

    Database m_database;
    std::optional<Duration> m_longestWait;
    std::shared_ptr<SchemaCache> m_schemas;
};

} // namespace signalbox

#pragma pop_macro("emit")
