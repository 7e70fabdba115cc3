#include "signalbox/rehearsal/rehearsal.h"

#include "signalbox/channels/message.h"
#include "signalbox/channels/stand_ins.h"
#include "signalbox/database/sql_files.h"
#include "signalbox/definitions/revisions.h"
#include "signalbox/rehearsal/stage.h"
#include "signalbox/tasks/task.h"
#include "signalbox/worker/worker.h"

#include <algorithm>

namespace signalbox {

static Reply asReply(const RehearsedReply& rehearsed) {
    using Kind = RehearsedReply::Kind;
    Reply reply;
    reply.mayHaveArrived = rehearsed.kind != Kind::Refuse;
    if (rehearsed.kind != Kind::Answer) {
        reply.error = rehearsed.kind == Kind::Refuse ? "the connection was refused; nothing was sent"
                                                     : "the receiver hung up; the request may have arrived";
        return reply;
    }
    const Json& body = rehearsed.body;
    reply.code = rehearsed.status;
    reply.body = body.isString() || body.isNull() ? body.text() : body.dump();
    reply.retryAfter = rehearsed.retryAfter;
    return reply;
}

struct Rehearsal::State {
    std::shared_ptr<Stage> stage = Stage::shared();
    Database database = stage->newDatabase();
    std::shared_ptr<StandIns> standIns = std::make_shared<StandIns>();
    Worker worker{database, {.standIns = standIns}};

    /// Expectations count from the start. Dedupe keys are still forgotten.
    void keepHistory() const {
        database.connection()->script("update signalbox.catalog set retention = '100 years';"
                                      " update signalbox.event_definitions set retention = null");
    }
};

Rehearsal::Rehearsal(Timestamp start) : m_state(std::make_unique<State>()) {
    database().query("update signalbox.rehearsal_clock set at = $1", start);
    m_state->keepHistory();
}

Rehearsal::~Rehearsal() = default;

const Database& Rehearsal::database() const {
    return m_state->database;
}

void Rehearsal::apply(const std::vector<DefinitionsFile>& files) {
    applyFiles(database(), files);
    m_state->keepHistory();
}

void Rehearsal::define(const EventDefinition& event) {
    m_state->worker.define(event);
    m_state->keepHistory();
}

void Rehearsal::define(Task task) {
    m_state->worker.define(std::move(task));
}

void Rehearsal::answer(const std::string& channel, const std::vector<RehearsedReply>& replies) {
    database().query("select signalbox.channel_id($1)", channel);
    std::deque<Reply> all;
    std::ranges::transform(replies, std::back_inserter(all), asReply);
    m_state->standIns->script(channel, std::move(all));
}

EventId Rehearsal::emitEvent(std::string_view name, const Json& payload, const EmitOptions& options) {
    EventId id = Client(database()).emitEvent(name, payload, options).id;
    m_state->worker.drain();
    return id;
}

ExecutionId Rehearsal::invoke(std::string_view task, const Json& input) {
    ExecutionId id = Client(database()).invoke(task, input);
    m_state->worker.drain();
    return id;
}

void Rehearsal::wait(Duration span) {
    const Timestamp end = now() + span;
    m_state->worker.drain();
    for (Timestamp at = now(); at < end; m_state->worker.drain())
        at = database().query(sqlFile("rehearsal/advance.sql"), end).value().timestamp();
}

Timestamp Rehearsal::now() const {
    return database().query("select signalbox.now()").value().timestamp();
}

std::vector<RehearsedSend> Rehearsal::sent(std::string_view channel) const {
    std::vector<RehearsedSend> all;
    const Json settings =
        database()
            .query("select settings from signalbox.channels where id = signalbox.channel_id($1)", channel)
            .value()
            .json();
    for (const Row row : database().query(sqlFile("rehearsal/sends.sql"), channel)) {
        Message message(row);
        message.fitTo(settings);
        all.push_back({row["started_at"].timestamp(), message.text(), message.scope()["data"]});
    }
    return all;
}

std::vector<std::string> Rehearsal::states(std::string_view task) const {
    std::vector<std::string> all;
    for (const Row row :
         database().query("select state from signalbox.executions where task = $1 order by created_at, id", task))
        all.push_back(row[0].text());
    return all;
}

std::string Rehearsal::timeline() const {
    std::string lines;
    for (const Row row : database().query(sqlFile("rehearsal/timeline.sql")))
        lines.append(row[0].view()).append("\n");
    return lines;
}

} // namespace signalbox
