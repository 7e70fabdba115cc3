#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;

class ReplayTest : public QObject {
    Q_OBJECT

    static QString summary(const std::vector<ReplayItem>& items) {
        QStringList parts;
        for (const ReplayItem& item : items)
            parts << QString::fromStdString(item.target + ' ' + std::string(toString(item.outcome)));
        return parts.join(", ");
    }
    static QString ledgerOf(const TestDatabase& database) {
        return database.text(
            "select string_agg(f::text, ' ' order by id) from signalbox.ledger_rows f where original_key is null");
    }

private slots:
    void onlyWhatCertainlyDidNotArriveIsSent_data() {
        QTest::addColumn<QString>("outcome");
        for (const char* status : {"pending", "delivered", "ambiguous", "discarded"})
            QTest::newRow(status) << "suppressed";
        QTest::newRow("failed") << "requeued";
    }
    void onlyWhatCertainlyDidNotArriveIsSent() {
        QFETCH(QString, outcome);
        const TestDatabase database;
        applyText(database, "channels: {a: {kind: in_app}}\nroutes: {r: {event: e, to: a}}");
        const EventId id = Client(database).emit("e");
        drainWithoutSending(database);
        settlePending(database, '\'' + std::string(QTest::currentDataTag()) + '\'');
        const QString before = ledgerOf(database);

        QCOMPARE(summary(replayEvents(database, {id}, {.dryRun = true})), "a " + outcome);
        QCOMPARE(database.count("effects") + database.count("replay_log"), 1);
        QCOMPARE(ledgerOf(database), before);

        const ReplayOptions options{.by = "ana", .note = "why"};
        QCOMPARE(summary(replayEvents(database, {id, id}, options)), "a " + outcome);
        QCOMPARE(database.count("audit_log where action = 'replay' and actor = 'ana' and note = 'why'"), 1);
        if (outcome == "requeued") {
            QCOMPARE(database.text("select string_agg(status, ' ') from signalbox.effects"), "pending");
            return;
        }
        QCOMPARE(ledgerOf(database), before);
        QCOMPARE(
            database.count("effects where status = 'duplicate_suppressed' and settled_by = 'ana' and replay_id = $1 "
                           "and original_key = $2",
                           options.id, id.text() + ":a"),
            1);
    }

    void whatWasAddedSinceHappensForTheFirstTime() {
        const TestDatabase database;
        const EventId id = Client(database).emit("e");
        drainWithoutSending(database);
        applyText(database, "channels: {a: {kind: in_app}}\nroutes: {r: {event: e, to: a}, s: {event: e, to: a}}\n"
                            "workflows: {w: {event: e, steps: [{id: tell, deliver: a}]}}");
        QCOMPARE(summary(replayEvents(database, {id})), "w started, a queued, a suppressed");
        drainWithoutSending(database);
        QCOMPARE(database.count("effects where status = 'pending'"), 2);

        QCOMPARE(summary(replayEvents(database, {id})), "a suppressed, a suppressed, w already_run, a suppressed");
        drainWithoutSending(database);
        QCOMPARE(database.count("executions"), 1);
        QCOMPARE(database.count("effects where status = 'pending'"), 2);
    }

    void aFailedExecutionGoesOnFromItsFailedStep() {
        const TestDatabase database;
        int firstSteps = 0;
        bool broken = true;
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .event = "e", .run = [&](Context& ctx) {
                           ctx.step("one", [&] { ++firstSteps; });
                           if (broken)
                               throw PermanentFailure("broken");
                       }});
        const EventId id = Client(database).emit("e");
        worker.drain();
        broken = false;
        QCOMPARE(summary(replayEvents(database, {id})), "t continued");
        worker.drain();
        QCOMPARE(database.text("select string_agg(state, ' ') from signalbox.executions"), "completed");
        QCOMPARE(firstSteps, 1);
    }

    void aRenameKeepsReplaysSuppressed() {
        const TestDatabase database;
        applyText(database, "channels: {a: {kind: in_app}}\nroutes: {r: {event: e, to: a}}\n"
                            "workflows: {v: {event: e, steps: [{id: s, wait_for: go}, {id: tell, deliver: a}]}}");
        const EventId id = Client(database).emit("e");
        drainWithoutSending(database);
        applyText(database, "channels: {b: {kind: in_app, renamed_from: a}}\nroutes: {r: {event: e, to: b}}\n"
                            "workflows: {w: {renamed_from: v, event: e, steps: [{id: tell, deliver: b}]}}");
        Client(database).emit("go");
        drainWithoutSending(database);
        QCOMPARE(summary(replayEvents(database, {id})), "b suppressed, w already_run, b suppressed");
        QCOMPARE(database.count("effects where status = 'pending' and channel = 'b'"), 2);

        const EventId later = Client(database).emit("e");
        drainWithoutSending(database);
        QCOMPARE(database.count("effects where effect_key = $1", later.text() + ":b"), 1);
        VERIFY_CONTAINS(
            errorOf<InvalidInput>([&] { applyText(database, "channels: {a: {kind: in_app}, b: {kind: in_app}}"); }),
            "a was renamed to b");
    }

    void aReplayResumesNoWait() {
        const TestDatabase database;
        applyText(database, "workflows: {w: {steps: [{id: s, wait_for: e}]}}");
        Client(database).invoke("w");
        drainWithoutSending(database);
        const EventId undispatched = Client(database).emit("e");
        QVERIFY(replayEvents(database, {undispatched}).empty());
        QCOMPARE(database.count("waits"), 1);
    }

    void anEventInTheBacklogKeepsItsPlace() {
        const TestDatabase database;
        applyText(database, "channels: {a: {kind: in_app}}\nroutes: {r: {event: e, to: a}}\n"
                            "workflows: {w: {event: e, steps: [{id: s, wait_for: go}]}}");
        const EventId first = Client(database).emit("e");
        const EventId second = Client(database).emit("e");
        const QString report = summary(replayEvents(database, {second}));
        QCOMPARE(database.count("effects") + database.count("executions"), 0);
        QCOMPARE(report, "w undispatched, a undispatched");

        drainWithoutSending(database);
        QCOMPARE(database.text("select string_agg(event_id::text, ' ' order by id) from signalbox.effects"),
                 QString::fromStdString(first.text() + ' ' + second.text()));
        QCOMPARE(database.count("executions"), 2);
    }

    void aReplayDoesNotWaitForTheDispatchOfItsEvent() {
        const TestDatabase database;
        applyText(database, "channels: {a: {kind: in_app}}\nroutes: {r: {event: e, to: a}}");
        const EventId id = Client(database).emit("e");
        Connection matcher(database.url());
        matcher.query("begin");
        matcher.query("select signalbox.run_matcher()");

        Connection person(database.url());
        person.query("set lock_timeout = '100ms'");
        QCOMPARE(person.query("select outcome from signalbox.replay_events(array[$1::uuid])", id).value().text(),
                 "undispatched");
    }

    void anUnknownIdChangesNothing() {
        const TestDatabase database;
        const EventId unknown = EventId::generate();
        VERIFY_CONTAINS(errorOf<NotFound>([&] {
                            replayEvents(database, {Client(database).emit("e"), unknown});
                        }),
                        unknown.text().c_str());
        QCOMPARE(database.count("replay_log") + database.count("audit_log"), 0);
    }
};

SIGNALBOX_TEST(ReplayTest);
#include "replay_test.moc"
