// Uses the whole API of 0.1, with options given by position as well as by name. It prints "ok" if all went well.
#include <QCoreApplication>

#include <signalbox/server/server.h>
#include <signalbox/signalbox.h>

#include <iostream>

using namespace signalbox;
using namespace std::chrono_literals;

#define EXPECT(condition) ((condition) ? void() : throw std::logic_error("expected " #condition))

template <typename Expected, typename Action>
bool throws(Action action) {
    try {
        action();
    } catch (const Expected&) {
        return true;
    }
    return false;
}

Json ship(Context& ctx) {
    const Json label = ctx.step("label", [&] { return Json{{"order", ctx.input().at("id")}}; });
    ctx.sleep("nap", 0ms);
    const std::optional<Event> paid = ctx.waitForEvent("paid", {"paid", {{"id", label["order"].text()}}, 1h, false});
    ctx.emitEvent("tell", "shipped", label, {"shipped-" + label["order"].text(), {}});
    ctx.deliver("mail", {"inbox", paid ? "paid" : "unpaid", {}});
    if (ctx.attempt() != 1 || ctx.stopRequested() || ctx.executionId().text().empty())
        throw PermanentFailure("not as promised");
    return ctx.metadata();
}

void useTasks(const Database& database) {
    Worker worker(database, {{"default"}, 2, 30s, true});
    const Json schema = Json::parse(R"({"properties": {"id": {"type": "string"}}})");
    worker.define(EventDefinition{"paid", schema, {"id"}, 48h, 240h});
    worker.define(Task{"ship", "ordered", Json::object(), "default", RetryPolicy{3, 1s, 1h}, "", ship});

    const Client client(database);
    const EventId order = client.emitEvent("ordered", {{"id", "a"}}, {"a", {{"tenant", 7}}, EventId::generate()}).id;
    EXPECT(client.emitEvents("ordered", {{{{"id", "a"}}, "a"}}).at(0).repeated);
    EXPECT(throws<SchemaViolation>([&] { client.checkPayload("paid", {{"id", 1}}); }));
    {
        Connection connection(database.url());
        Transaction transaction(connection);
        client.emitEvent(connection, "paid", {{"id", "a"}});
        transaction.commit();
    }
    const ExecutionId invoked = client.invoke("ship", {{"id", "b"}}, {"b", {}, ""});
    worker.drain();
    EXPECT(database.query("select result from signalbox.executions where event_id = $1", order).value().json() ==
           Json({{"tenant", 7}}));

    const QueueActions queues(database, "ana");
    queues.setQueuePaused("default", true);
    queues.setQueuePaused("default", false);
    EXPECT(queues.cancelExecutions({invoked}, "why") == 1 && queues.retryExecutions({invoked}) == 1);
    EXPECT(queues.timeOutWaits({}) + queues.retryDispatch({order}) + queues.discardDispatch({order}) == 0);
    EXPECT(throws<Conflict>([&] { queues.resumeWait(invoked, "paid", order); }));
    const std::vector<ReplayItem> replayed =
        replayEvents(database, {order}, {true, "ana", "why", ReplayId::generate()});
    EXPECT(replayed.at(0).outcome == ReplayOutcome::AlreadyRun && toString(replayed.at(1).outcome) == "suppressed");
}

void useTheLedger(const Database& database) {
    const EventId event = Client(database).emitEvent("alone", Json::object()).id;
    const EffectLedger ledger(database);
    const std::string key = EffectLedger::buildEffectKey(event, "inbox");
    const EffectClaim claim = ledger.claimEffect(event, "inbox", "me", 1min);
    EXPECT(claim.claimed && ledger.claimEffect(key, "you", 1min).isDuplicate);
    EXPECT(ledger.markSending(key, "me", claim.token) && !ledger.commitEffect(key, "you", claim.token));
    EXPECT(ledger.markAmbiguous(key, "me", claim.token, "who knows") && ledger.listAmbiguous().size() == 1);
    ledger.resolve(key, Resolution::Delivered, "found it", "ana");
    ledger.recordDuplicateSuppression(key, "me", "again");
    EXPECT(ledger.reclaimExpiredLeases("me").reclaimed.empty());
    EXPECT(ledger.getEffectMetrics().byStatus.at(EffectStatus::DuplicateSuppressed) == 1);

    const DeliveryActions deliveries(database, "ana");
    deliveries.pauseChannel("inbox", "why");
    deliveries.resumeChannel("inbox");
    EXPECT(deliveries.resolve({key}, Resolution::Resend, "why").skipped.at(0).effectKey == key);
    EXPECT(deliveries.retryFailed({key}).changed + deliveries.reclaimLeases() == 0);
    EXPECT(deliveries.preview(deliveries.sendTestMessage("inbox", "hello")).body == "hello");
    deliveries.markInboxRead({1}, true);
}

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const Database database = Database::fromEnvironment();
    EXPECT(migrate(database).toVersion == latestSchemaVersion());
    requireCurrentSchema(database);

    const ApplyReport applied =
        applyDefinitions(database, {"a.yaml", "channels: {inbox: {kind: in_app}}"}, {false, "ana", 0});
    EXPECT(applied.changes.at(0).action == DefinitionChange::Action::Add);
    EXPECT(applyDefinitions(database, {"b.yaml", toYaml(currentDefinitions(database).document)}).changes.empty());
    useTasks(database);
    useTheLedger(database);
    EXPECT(runMaintenance(database, {true, "ana", {}})["events"] == 0);
    EXPECT(formatDuration(parseDuration("120m")) == "2h");
    EXPECT(formatTimestamp(parseTimestamp("2026-01-31 13:00:00+01")) == "2026-01-31T12:00:00.000000Z");

    const ServerOptions options{"127.0.0.1:0", "", 20s, 10};
    Server::check(options);
    const Server server(database, options);
    EXPECT(server.url() == "http://127.0.0.1:" + std::to_string(server.port()));
    std::cout << "ok\n";
}
