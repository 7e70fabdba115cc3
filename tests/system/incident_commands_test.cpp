#include "signalbox/core/typed_time.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/shell.h"

#include <csignal>

using namespace signalbox;
using namespace signalbox::test;

class IncidentCommandsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestDatabase> m_database;
    std::unique_ptr<Receiver> m_receiver;

    ProgramResult run(const QString& command) const { return runCtl(*m_database, QProcess::splitCommand(command)); }
    QString ctl(const QString& command) const { return outputOf(run(command)); }
    Json json(const QString& command) const { return Json::parse(ctl(command + " --json").toStdString()); }
    std::size_t listed(const QString& what) const { return json("list " + what + " --limit 1000").items().size(); }
    int count(const std::string& rest) const { return m_database->count(rest); }

    std::string definitions(const std::string& more = {}) const {
        const std::string hook = "{kind: webhook, pause_after: 0, url: '" + m_receiver->url() + "'}";
        return "events: {paid: {schema: {properties: {id: {type: string}}}, filterable: [id]}}\n"
               "channels: {billing: " +
               hook + ", audit: " + hook +
               ", inbox: {kind: in_app}}\n"
               "workflows:\n"
               "  chase: {event: ordered, steps: [{id: pay, wait_for: paid, filter: {id: ['{{event.payload.id}}']}}]}\n"
               "  tell: {event: told, steps: [{id: say, deliver: inbox, message: '{{event.payload.text}}'}]}\n"
               "routes:\n  all: {event: paid, to: [billing]}\n" +
               more;
    }

    void emitPaid(const char* kind, int number) const {
        m_database->query(
            "select count(*) from signalbox.emit_events('paid', array(select jsonb_build_object('id', $1 || n)"
            " from generate_series(1, $2::int) n))",
            kind, number);
    }

private slots:
    // Billing has 2 delivered, 3 failed with 401, 4 failed with 422 and 5 ambiguous effects, the last a day later.
    void init() {
        m_database = std::make_unique<TestDatabase>();
        m_receiver = std::make_unique<Receiver>();
        m_receiver->setScript([](const ReceivedRequest& request) {
            const QByteArray body = QByteArray::fromStdString(request.body);
            return body.contains("stale")    ? Answer{401, "Token expired"}
                   : body.contains("bad")    ? Answer{422, "no such account"}
                   : body.contains("silent") ? Answer::hangUp()
                                             : Answer();
        });
        applyText(*m_database, definitions());
        m_database->advanceClock({});
        emitPaid("fine", 2);
        emitPaid("stale", 3);
        emitPaid("bad", 4);
        for (const char* id : {"o1", "o2", "o3"})
            Client(*m_database).emit("ordered", {{"id", id}}, {.dedupeKey = id});
        Client(*m_database).emit("told");
        Worker(*m_database).drain();
        m_database->advanceClock(std::chrono::hours(23));
        emitPaid("silent", 5);
        Worker(*m_database).drain();
    }

    void everyFilterNarrowsAList_data() {
        QTest::addColumn<int>("rows");
        for (const auto& [what, rows] :
             QList<std::pair<const char*, int>>{{"effects", 14},
                                                {"effects --channel audit", 0},
                                                {"effects --name billing", 14},
                                                {"effects --name paid", 14},
                                                {"effects --name ordered", 0},
                                                {"effects --status failed", 7},
                                                {"effects --status Failed,ambiguous", 12},
                                                {"effects --code 401", 3},
                                                {"effects --text TOKEN", 3},
                                                {"effects --text bad2", 1},
                                                {"effects --text %", 0},
                                                {"effects --since 2h", 5},
                                                {"effects --until 2h --status failed --code 422", 4},
                                                {"effects --since 2000-01-01 --until 2000-01-02T10:00+02:00", 0},
                                                {"effects --task tell", 0},
                                                {"ambiguous --channel billing --text silent1", 1},
                                                {"events --channel billing", 14},
                                                {"events --channel billing --status failed", 7},
                                                {"events --code 422", 4},
                                                {"events --task chase", 3},
                                                {"events --id o2", 1},
                                                {"executions --status failed", 1},
                                                {"executions --status waiting,failed", 4},
                                                {"executions --name chase --text o3", 1},
                                                {"executions --name told --queue default", 1},
                                                {"executions --since 1h", 0},
                                                {"waits --task chase --name paid --text o1", 1},
                                                {"definitions --text billing", 2},
                                                {"audit --text test.yaml --until 1h", 1}})
            QTest::newRow(what) << rows;
    }
    void everyFilterNarrowsAList() { QTEST(static_cast<int>(listed(QTest::currentDataTag())), "rows"); }

    void aMistakeIsNamedAndChangesNothing() {
        const QList<std::pair<QString, QString>> mistakes{
            {"list effects --channel biling", R"(no channel "biling"; did you mean "billing")"},
            {"list effects --name biling", R"(no channel "biling")"},
            {"list executions --task chse", R"(no task "chse")"},
            {"list effects --status faild", R"(no status "faild"; did you mean "failed")"},
            {"list effects --status failed,", R"(no status "")"},
            {"list waits --code 500", "--code does not apply to waits"},
            {"list effects --code 5xx", "\"5xx\""},
            {"list effects --since yesterday", "\"yesterday\" is not a time"},
            {"list effects --since 1h --until 2h", "is not before"},
            {"discard --channel biling --yes --note n", "biling"},
            {"discard --id nothing --yes --note n", "\"nothing\" is no id"},
            {"discard --status delivered --yes --note n", "pending or ambiguous or failed, not delivered"},
            {"discard --yes", "--yes needs --note"},
            {"cancel --channel billing --yes --note n", "--channel does not apply to executions"},
            {"retry --yes", "--yes"},
            {"retry", "say which: effects, executions, dispatches"},
            {"retry efects", "did you mean \"effects\""},
            {"replay --yes --note n", "give an event id, or filters"},
            {"pause channel biling", "no channel \"biling\""},
            {"pause queue fast", "no queue \"fast\""},
            {"invoke chse", "no task \"chse\""},
            {"invoke chase --queue fast", "no queue \"fast\""},
            {"test biling", "no channel \"biling\""},
            {"show nothing", "\"nothing\" is no event"},
            {"show billing", "stands for many rows"}};
        for (const auto& [command, cause] : mistakes) {
            const ProgramResult result = run(command);
            QVERIFY2(result.status > 0 && result.output.isEmpty(), qPrintable(command));
            VERIFY_CONTAINS(result.errors, cause);
        }
        for (const char* option : {"--channel", "--text", "--status", "--since", "--id"})
            VERIFY_CONTAINS(runCtl(*m_database, {"discard", option, "", "--yes", "--note", "n"}).errors,
                            "value is empty");
        QCOMPARE(count("audit_log"), 1);
    }

    void anActionOnlyShowsItselfUntilItIsConfirmed() {
        const QString preview = ctl("retry effects --code 401");
        VERIFY_CONTAINS(preview, "Retry 3 failed deliveries?");
        VERIFY_CONTAINS(preview, "3  failed on billing, last answered 401");
        QCOMPARE(json("retry effects --code 401 --note unconfirmed")["matched"].asInt(), 3);
        QCOMPARE(count("effects where status = 'pending'"), 0);

        QCOMPARE(ctl("retry effects --code 401 --yes --note \"new token\""), "Queued 3 failed deliveries.");
        QCOMPARE(json("discard --code 422 --yes --note gone")["changed"].asInt(), 4);
        QCOMPARE(json("resolve --as delivered --text silent --yes --note found")["changed"].asInt(), 5);
        QCOMPARE(json("discard --status pending --text stale1 --yes --note late")["changed"].asInt(), 1);
        QCOMPARE(json("retry effects --yes --note again")["matched"].asInt(), 0);
        m_receiver->answerAlways({});
        Worker(*m_database).drain();
        VERIFY_CONTAINS(ctl("status"), "0 pending, 9 delivered, 0 ambiguous, 0 failed, 5 discarded");
        QCOMPARE(m_receiver->count(), 16);
        QCOMPARE(m_database->text("select string_agg(note, ',' order by id) from signalbox.audit_log"),
                 "new token,gone,found,late");
    }

    void anEffectThatIsBeingSentIsNotDiscarded() {
        ctl("retry effects --text bad1 --yes --note n");
        const std::string key = json("list effects --status pending").items().at(0)["effect_key"].text();
        QVERIFY(EffectLedger(*m_database).claimEffect(key, "busy", std::chrono::minutes(1)).claimed);
        VERIFY_CONTAINS(ctl("discard --status pending --yes --note n"), "It is being sent.");
        QCOMPARE(count("effects where status = 'discarded'"), 0);
    }

    void ctrlCStopsBetweenBatches() {
        emitPaid("more", 1500);
        drainWithoutSending(*m_database);
        const auto holder = m_database->connection();
        Transaction holding(*holder);
        holder->script("lock table signalbox.audit_log");
        Program discard(ctlPath, {"discard", "--status", "pending", "--yes", "--note", "n", "--json"},
                        usingDatabase(*m_database));
        m_database->waitUntilBlocked();
        discard.sendSignal(SIGINT);
        holding.commit();
        const ProgramResult result = discard.finish();
        const Json report = Json::parse(result.output.toStdString());
        QCOMPARE(result.status, 1);
        QVERIFY(!report["complete"].asBool());
        VERIFY_CONTAINS(QString::fromStdString(report["summary"].text()), "Stopped after 500 of 1,500");
        QCOMPARE(count("effects where status = 'discarded'"), 500);
    }

    void showTakesEveryIdThatAnyoneSees() {
        const ReceivedRequest request = m_receiver->requests().back();
        const QString id = QString::fromStdString(request.header("webhook-id"));
        const Json effect = json("show " + id)["effect"];
        QCOMPARE(effect["delivery_id"].text(), id.toStdString());
        for (const QString& other :
             {'<' + id + "@signalbox.invalid>", QString::fromStdString(effect["effect_key"].text())})
            VERIFY_CONTAINS(ctl("show " + other), "It may or may not have reached billing");
        VERIFY_CONTAINS(ctl("show " + QString::fromStdString(effect["event_id"].text())), "Route all  [matched]");
        VERIFY_CONTAINS(ctl("show o1"), "Started chase, which is waiting.");
        const QString failed = m_database->text("select id from signalbox.executions where state = 'failed'");
        VERIFY_CONTAINS(ctl("show " + failed), "Error in say  [failed]");
    }

    void aReplayToOneChannelTouchesNoOther() {
        applyText(*m_database, definitions("  copy: {event: paid, to: [audit, inbox]}\n"));
        VERIFY_CONTAINS(ctl("replay --name paid --until 2h --channel audit"),
                        "Replay 9 events? It would send 9 deliveries");
        QCOMPARE(count("effects"), 14);
        const Json report = json("replay --name paid --until 2h --channel audit --yes --note n");
        QCOMPARE(report["groups"].items().at(0)["outcome"].text(), "queued");
        QCOMPARE(count("effects where channel = 'audit'"), 9);
        QCOMPARE(count("effects where channel <> 'audit'"), 14);
        QCOMPARE(count("effects where status = 'failed'"), 7);
        QCOMPARE(json("replay --channel billing --code 401 --yes --note n")["changed"].asInt(), 3);
        QCOMPARE(count("effects where status = 'failed'"), 4);
        QCOMPARE(count("audit_log where detail ? 'channel'"), 2);
    }

    void waitsAndExecutionsAreMovedOn() {
        const QString first = QString::fromStdString(json("list waits --text o1").items().at(0)["execution_id"].text());
        const QString event = m_database->text("select id from signalbox.events where payload ->> 'id' = 'fine1'");
        QCOMPARE(ctl("resume wait " + first + " --event " + event + " --note n"), "resumed chase at its step pay");
        VERIFY_CONTAINS(run("resume wait " + first + " --event " + event).errors, "waits for no event");
        QCOMPARE(ctl("time-out --text o2 --yes --note n"), "Timed out 1 wait.");
        drainWithoutSending(*m_database);
        QCOMPARE(ctl("cancel --task chase --yes --note n"), "Cancelled 1 execution.");
        QCOMPARE(ctl("retry executions --status cancelled --yes --note n"), "Retried 1 execution.");

        const QString invoked =
            outputOf(runCtl(*m_database, {"invoke", "tell", R"({"text": "hello"})", "--note", "n"}));
        Worker(*m_database).drain();
        QCOMPARE(listed("effects --task tell --id " + invoked), 1U);
        QCOMPARE(ctl("mark read --text hello --yes --note n"), "Marked 1 message as read.");
        QCOMPARE(listed("inbox --status read"), 1U);
        QCOMPARE(count("executions where state = 'completed'"), 3);
        QCOMPARE(count("audit_log where note = 'n'"), 6);

        Worker(*m_database).define({.name = "old", .event = "ordered", .run = [](Context&) {}});
        ctl("remove-task old");
        QCOMPARE(listed("definitions --name old"), 0U);
    }

    void failedDispatchesAreRetriedOrDiscarded() {
        m_database->query("alter table signalbox.effect_ledger add constraint broken check (false) not valid");
        emitPaid("stuck", 3);
        drainWithoutSending(*m_database);
        m_database->query("alter table signalbox.effect_ledger drop constraint broken");
        QCOMPARE(listed("events --status dispatch-failed"), 3U);
        QCOMPARE(ctl("discard dispatches --text stuck1 --yes --note n"), "Discarded 1 event.");
        QCOMPARE(ctl("retry dispatches --yes --note n"), "Dispatched 2 events.");
        QCOMPARE(count("effects where status = 'pending'"), 2);
    }

    void channelsAndQueuesArePausedTestedAndDoubted() {
        QCOMPARE(ctl("pause queue internal --note a"), "paused the queue internal, with 0 queued events");
        ctl("resume queue internal --note b");
        {
            Worker worker(*m_database);
            worker.start();
            QVERIFY(eventually([&] { return count("live_workers") == 1; }));
            VERIFY_CONTAINS(ctl("test billing --text hello"), "Delivered to billing.");
            QCOMPARE(run("test billing --text bad").status, 1);
        }
        ctl("retry effects --code 401 --yes --note c");
        VERIFY_CONTAINS(run("doubt --yes --note d").errors, "pause every channel first");
        for (const QString channel : {"billing", "audit", "inbox"})
            ctl("pause channel " + channel);
        VERIFY_CONTAINS(ctl("doubt"), "Doubt 3 pending effects?");
        QCOMPARE(ctl("doubt --yes --note d"), "made 3 pending effects ambiguous");
        QVERIFY(!json("resume channel billing --note e")["paused"].asBool());
        QCOMPARE(ctl("reclaim"), "reclaimed 0 leases");
        QCOMPARE(m_database->text("select string_agg(note, '' order by id) from signalbox.audit_log"), "abcde");
    }

    void timesAreReadAsPeopleTypeThem() {
        const Timestamp noon = parseTimestamp("2026-07-01T12:00:00Z");
        for (const char* text : {"2026-07-01T12:00Z", "2026-07-01 14:00:00+02", "2026-07-01T07:30:00.000-04:30", "90m"})
            QVERIFY2(parseTypedTime(text, noon + std::chrono::minutes(90)) == noon, text);
        for (const char* text : {"26-07-01", "01/07/2026", "2026-02-30", "2", "-2h"})
            QVERIFY2(!errorOf<InvalidInput>([&] { parseTypedTime(text, noon); }).isEmpty(), text);

        m_database->query(
            "with moved as (update signalbox.effect_outcomes set created_at = '2026-06-30T22:30Z'"
            " where status = 'delivered' returning *)"
            " update signalbox.effect_ledger set created_at = moved.created_at from moved where id = effect_id");
        ProgramOptions berlin = usingDatabase(*m_database);
        berlin.environment["TZ"] = "Europe/Berlin";
        const QStringList thatDay{"list", "effects", "--since", "2026-07-01", "--until", "2026-07-01 01:00"};
        QCOMPARE(outputOf(runProgram(ctlPath, thatDay, berlin)).count("delivered"), 2);
    }
};

SIGNALBOX_TEST(IncidentCommandsTest);
#include "incident_commands_test.moc"
