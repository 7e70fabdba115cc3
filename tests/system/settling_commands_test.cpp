#include "tests/support/engine_helpers.h"
#include "tests/support/troubled_receiver.h"
#include "tests/system/served_database.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;

class SettlingCommandsTest : public QObject {
    Q_OBJECT

    static ProgramResult run(const Database& database, const QString& command, const QByteArray& input = {}) {
        return runCtl(database, QProcess::splitCommand(command), input);
    }
    static Json json(const Database& database, const QString& command, const QByteArray& input = {}) {
        return Json::parse(outputOf(run(database, command + " --json", input)).toStdString());
    }
    /// A command as it was printed for the user to copy.
    static QString follow(const Database& database, const Json& command, const QString& more = {}) {
        return shellOutput(QString::fromStdString(command.text()) + more, usingDatabase(database));
    }

private slots:
    void anIncidentIsUnderstoodAndSettled() {
        const ServedDatabase database;
        TroubledReceiver shop(database, {Answer::hangUp(), {401, "token expired"}, 800, 500});
        const Json status = json(database, "status");
        QCOMPARE(status["verdict"].text(), "failing");
        QCOMPARE(status["findings"].items().at(0)["subject"].text(), "erp");
        QCOMPARE(status["findings"].items().size(), 4U);
        for (const Json& finding : status["findings"].items()) {
            QVERIFY(!finding["since"].isNull());
            const QString rows = follow(database, finding["rows"], " --json --limit 1000");
            QCOMPARE(std::ssize(Json::parse(rows.toStdString()).items()), finding["count"].asInt());
        }
        VERIFY_CONTAINS(database.get("/metrics").body, "\nsignalbox_health{verdict=\"failing\"} 1\n");
        VERIFY_CONTAINS(database.get("/metrics").body,
                        R"(findings{level="failing",kind="channel_failing",subject="erp"} 1)");

        const Json problems = json(database, "problems");
        QCOMPARE(problems.items().size(), 2U);
        const Json& refused = problems.items()[1];
        QCOMPARE(refused["kind"].text() + refused["subject"].text() + refused["count"].text() + refused["cause"].text(),
                 "failedpartner500answered 401: token expired");
        VERIFY_CONTAINS(outputOf(run(database, "show " + QString::fromStdString(refused["id"].text()))), "Renew them");

        const QByteArray log = shop.jsonLinesOfAllRequests().toUtf8();
        const QString reconcile = "reconcile erp - --only true --missing resend --since 1h --until 0s";
        const Json preview = json(database, reconcile, log);
        QCOMPARE(preview.keys(),
                 (std::vector<std::string>{"dry_run", "usable", "changed", "passed_over", "complete", "summary",
                                           "remarks", "lines_by_status", "found", "logged_as_failed", "missing",
                                           "undecided", "repeated", "failed_but_found", "delivered_but_missing"}));
        QCOMPARE(preview["found"].items().size(), 480U);
        QCOMPARE(preview["missing"].items().size(), 320U);
        QCOMPARE(database.count("effects where status = 'ambiguous'"), 800);
        QCOMPARE(json(database, reconcile + " --yes --note log", log)["changed"].asInt(), 800);
        follow(database, refused["command"], " --yes --note 'new token'");

        QCOMPARE(shop.recover(), "1300 taken, 0 twice");
        QCOMPARE(json(database, "status")["verdict"].text(), "ok");
        QCOMPARE(json(database, "problems").dump(), "[]");
        VERIFY_CONTAINS(database.get("/metrics").body, "\nsignalbox_health{verdict=\"ok\"} 1\n");
    }

    void mistakesChangeNothing() {
        const TestDatabase database;
        const TroubledReceiver shop(database, {Answer::hangUp(), {401}});
        const QString key = database.text("select effect_key from signalbox.effects where status = 'ambiguous'");
        const QString yes = " --yes --note n";
        const std::vector<std::tuple<QString, int, const char*>> mistakes{
            {"reconcile erp - --missing resend" + yes, 2, "--missing needs both --since and --until"},
            {"reconcile erp - --since 1h" + yes, 2, "both --since and --until"},
            {"reconcile erp - --since 1h --until 2h" + yes, 2, "is not before"},
            {"reconcile erp - --yes", 2, "--yes needs --note"},
            {"reconcile epr -" + yes, 1, "did you mean \"erp\""},
            {"reconcile erp /no/such.log" + yes, 1, "cannot read /no/such.log"},
            {"reconcile erp - --missing resend --since 1h --until 0s" + yes, 1, "holds no delivery id of erp"},
            {"redeliver" + yes, 2, "give filters"},
            {"redeliver --status failed" + yes, 2, "delivered or discarded"},
            {"reopen " + key, 2, "--note is required"},
            {"reopen " + key + " --note n", 1, "it is ambiguous"},
            {"reopen nothing --note n", 1, "there is no effect"}};
        for (const auto& [command, status, error] : mistakes) {
            const ProgramResult result = run(database, command, shop.csvOfOrders());
            VERIFY_CONTAINS(result.errors + result.output, error);
            QCOMPARE(result.status, status);
        }
        QCOMPARE(database.count("decisions"), 0);
    }

    void thereAreWaysBackAndForward() {
        const TestDatabase database;
        TroubledReceiver shop(database, {Answer::hangUp(), {422}});
        VERIFY_CONTAINS(
            outputOf(run(database, "reconcile erp - --by order.no --yes --note export", shop.csvOfOrders())),
            "Marked delivered: 24");
        const QString key = database.text("select effect_key from signalbox.decisions");
        VERIFY_CONTAINS(outputOf(run(database, "show " + key)), "Evidence from standard input: line ");
        QCOMPARE(json(database, "reopen " + key + " --note unsure")["status"].text(), "ambiguous");
        QCOMPARE(json(database, "acknowledge --channel partner --yes --note known")["changed"].asInt(), 1);
        QCOMPARE(json(database, "redeliver --channel erp")["matched"].asInt(), 23);
        QCOMPARE(json(database, "redeliver --channel erp --yes --note restored")["changed"].asInt(), 23);
        QCOMPARE(shop.recover(), "24 taken, 23 twice");

        for (const std::string message : {"{{event.payload.x}}", "mended"}) {
            applyText(
                database,
                "channels: {erp: {kind: in_app}}\nworkflows: {w: {event: e, steps: [{id: s, deliver: erp, message: '" +
                    message + "'}]}}");
            Client(database).emit("e");
            Worker(database).drain();
        }
        VERIFY_CONTAINS(outputOf(run(database, "retry executions --task w")), "--latest");
        follow(database, json(database, "problems --task w").items().at(0)["command"], " --yes --note mended");
        Worker(database).drain();
        QCOMPARE(database.count("executions where state = 'completed'"), 2);
    }
};

SIGNALBOX_TEST(SettlingCommandsTest);
#include "settling_commands_test.moc"
