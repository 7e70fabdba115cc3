#include "tests/console/console_driver.h"
#include "tests/support/program.h"
#include "tests/support/receiver.h"
#include "ui/widgets/history_chart.h"

#include <QtWidgets>

#include <QSignalSpy>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// The desktop's end of notifications, on a bus of its own.
class NotificationDesktop : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")
public:
    NotificationDesktop()
        : m_daemon("sh", {"-c", "exec dbus-daemon --session --nofork --print-address=2 --address=unix:path=" +
                                    m_folder.filePath("bus")}),
          m_address(m_daemon.awaitLog("(unix:.*)\n")),
          m_bus(QDBusConnection::connectToBus(m_address, m_folder.path())) {
        m_bus.registerObject("/org/freedesktop/Notifications", this, QDBusConnection::ExportAllContents);
        m_bus.registerService("org.freedesktop.Notifications");
    }

    QDBusConnection bus() const { return QDBusConnection::connectToBus(m_address, m_folder.filePath("console")); }
    void clickTheLast() { Q_EMIT ActionInvoked(static_cast<uint>(shown.size()), "default"); }

    QStringList shown;

public Q_SLOTS:
    // NOLINTBEGIN(readability-identifier-naming): the specification names these.
    uint Notify(const QString& /*application*/, uint /*replaces*/, const QString& /*icon*/, const QString& title,
                const QString& text, const QStringList& /*actions*/, const QVariantMap& /*hints*/, int /*timeout*/) {
        shown.append(title + ": " + text);
        return static_cast<uint>(shown.size());
    }

Q_SIGNALS:
    void ActionInvoked(uint id, const QString& action);
    // NOLINTEND(readability-identifier-naming)

private:
    QTemporaryDir m_folder;
    Program m_daemon;
    QString m_address;
    QDBusConnection m_bus;
};

class ConsoleWatchingTest : public QObject {
    Q_OBJECT

    static Profile profileOf(const QString& name, const Database& database) {
        return {.name = name, .url = toQString(database.url())};
    }
    static void beat(const Database& database) {
        database.query("select signalbox.report_worker('w', '{}', null, '{}', p_version => '9.9', p_host => 'box', "
                       "p_threads => 8),"
                       " signalbox.fold_counters(), signalbox.record_findings()");
    }
    static void defineShop(const Database& database, const Receiver& receiver) {
        applyText(database, "channels:\n  calm: {kind: in_app}\n  carrier: {kind: webhook, url: '" + receiver.url() +
                                "', order_by: '{{event.payload.k}}'}\n"
                                "routes: {r: {event: parcel, to: [carrier]}}\nschedules: {tick: {cron: '0 0 1 1 *', "
                                "emit: tock}}\nworkflows:\n"
                                "  audit: {event: other, steps: [{id: rest, sleep: 1s}]}\n"
                                "  fulfil: {event: order, concurrency: 4, steps: [{id: check, emit: checked}, {id: "
                                "ship, call: carrier}]}");
    }
    static void happen(const Database& database, const char* name, int count, const char* payload = "{}") {
        database.query("select count(*) from signalbox.emit_events($1, array_fill($3::jsonb, array[$2::int]))", name,
                       count, payload);
    }
    static void expectVerdict(Console& console, const QString& start) {
        console.waitFor(start, [&] { return console.find("Verdict").accessibleDescription().startsWith(start); });
        VERIFY_CONTAINS(console.window().windowTitle(), start.section(':', 0, 0) + " – ");
    }

private Q_SLOTS:
    void aSlowDayIsSeenFromAnyPageAndExplainedInOneClick() {
        const TestDatabase database;
        const Receiver receiver;
        defineShop(database, receiver);
        database.advanceClock(0s);
        beat(database);
        Console console(database);
        const QSignalSpy alerts(&console.desk().fleet(), &Fleet::alerted);
        console.goTo("Inbox");
        expectVerdict(console, "OK");
        for (int round = 0; round < 8; ++round) {
            database.advanceClock(5s);
            happen(database, "order", 10);
            drainWithoutSending(database);
            beat(database);
        }
        expectVerdict(console, "Attention: fulfil is behind at its step ship: 76 executions wait for a slot");
        QCOMPARE(std::ranges::count_if(
                     alerts, [](const auto& call) { return call[0].template value<Alert>().text.contains("fulfil"); }),
                 1);
        VERIFY_CONTAINS(console.desk().tray().toolTip(), "test: Attention");

        console.click("Verdict");
        console.expect("the oldest for 35 s, and the line grows by ");
        console.expect("It began 35 s ago");
        const auto& steps = console.find<QListWidget>("Steps");
        QCOMPARE(steps.item(0)->text(), "Start: 76 here");
        VERIFY_CONTAINS(steps.item(2)->text(), "ship (call carrier): 4 here");
        QCOMPARE(console.cell("Lines", 0, "in_line"), "76");
        const std::vector<MarkRow>& marks = console.find("workflows").findChild<HistoryChart*>()->plot().marks;
        QVERIFY(marks.size() == 2 && !marks[0].level && marks[1].level == Verdict::Attention);
        QTest::mouseClick(steps.viewport(), Qt::LeftButton, {}, steps.visualItemRect(steps.item(2)).center());
        console.expectRows("Executions", 4);
        QCOMPARE(console.cell("Executions", 0, "step"), "ship");

        console.goTo("Timeline");
        console.expect("1 still open");
        console.click("Copy as Markdown");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "## Still open\n\n- fulfil is behind at its step ship");
        QCOMPARE(console.window().size(), QSize(1280, 720));
    }

    void otherCausesAreSeenFromAnyPageToo_data() {
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<QString>("page");
        QTest::newRow("the worker dies") << "Failing: no worker is running"
                                         << "overview";
        QTest::newRow("a key is held") << "Attention: 5 deliveries on carrier wait behind an earlier one"
                                       << "channels";
        QTest::newRow("a schedule is stuck") << "Failing: the schedule tick was paused by the engine"
                                             << "schedules";
    }
    void otherCausesAreSeenFromAnyPageToo() {
        QFETCH(QString, verdict);
        QFETCH(QString, page);
        const TestDatabase database;
        Receiver receiver;
        defineShop(database, receiver);
        database.advanceClock(0s);
        beat(database);
        Console console(database);
        console.goTo("Inbox");
        expectVerdict(console, "OK");
        if (page == "overview") {
            happen(database, "other", 1);
            database.advanceClock(1min);
        } else if (page == "channels") {
            receiver.answerNext({422});
            happen(database, "parcel", 6, "{\"k\": 1}");
            Worker(database).drain();
            database.query("select signalbox.acknowledge_problems(array(select id from signalbox.problems))");
        } else {
            database.advanceClock(24h * 366);
            beat(database);
            database.query(
                "select signalbox.give_up_matching(kind, name, head, 'it timed out') from signalbox.matcher_lanes()");
        }
        expectVerdict(console, verdict);
        console.press(Qt::Key_H, Qt::ControlModifier);
        console.find(page);
        if (page == "overview") {
            console.waitFor("the lost worker", [&] { return console.cell("Workers", 0, "state") == "Lost"; });
            QCOMPARE(console.cell("Workers", 0, "version") + console.cell("Workers", 0, "host"), "9.9box");
        }
    }

    void theChannelsPageFollowsTheWorstUntilOneIsChosen() {
        const TestDatabase database;
        const Receiver receiver;
        defineShop(database, receiver);
        Console console(database);
        console.goTo("Channels");
        console.expect("This in_app channel is active");
        database.query("select signalbox.pause_channel('carrier', 'moving')");
        console.expect("moving");
        console.choose("Channel", "calm");
        console.expect("This in_app channel is active");
    }

    void fourQueuesAndTheTimesOfAProblemAreWhole() {
        const TestDatabase database;
        applyText(
            database,
            "workflows:\n  a: {queue: one, event: e, steps: [{id: s, emit: x, payload: '{{event.payload.no}}'}]}\n"
            "  b: {queue: two, steps: [{id: s, sleep: 1s}]}");
        happen(database, "e", 1);
        Worker(database).drain();
        database.advanceClock(48h);
        Console console(database);
        auto& queues = console.find<RecordView>("Queues");
        console.waitFor("four queues", [&] { return queues.model()->rowCount() == 4; });
        console.waitFor("room for them", [&] { return queues.viewport()->height() >= 4 * queues.rowHeight(0); });
        console.goTo("Problems");
        console.expectRows("Problems", 1);
        const auto& problems = console.find<RecordView>("Problems");
        QVERIFY(problems.columnWidth(5) - 16 >= QFontMetrics(theme::font()).horizontalAdvance("May 28 08:48"));
    }

    void aWatchedDatabaseNotifiesOnceAndItsNotificationOpensTheRows() {
        const TestDatabase open;
        TestServer server;
        const TestDatabase tenant(server);
        Receiver receiver;
        defineShop(tenant, receiver);
        saveProfile(profileOf("zed", tenant));
        NotificationDesktop desktop;
        Console console(profileOf("main", open), {}, desktop.bus());
        console.waitFor("the first look", [&] { return console.desk().tray().toolTip().contains("zed: No worker"); });
        Worker worker(Database(tenant.url()));
        worker.start();
        console.waitFor("the worker", [&] { return console.desk().tray().toolTip().contains("zed: OK"); });

        receiver.answerAlways(Answer::hangUp());
        happen(tenant, "parcel", 1);
        console.waitFor("the notification", [&] { return !desktop.shown.isEmpty(); });
        VERIFY_CONTAINS(desktop.shown[0], "zed needs attention: 1 delivery on carrier needs a decision");
        console.chooseFromMenu("profile", "All databases…");
        QCOMPARE(console.cell("Databases", 0, "name") + ' ' + console.cell("Databases", 0, "verdict"), "zed Attention");
        QCOMPARE(console.cell("Databases", 1, "name"), "main");
        happen(tenant, "parcel", 1);
        console.waitFor("the second", [&] { return console.cell("Databases", 0, "cause").startsWith("2 deliveries"); });
        console.click("Close");

        desktop.clickTheLast();
        console.turnToWindow(2);
        console.expectRows("Ambiguous", 2);
        QCOMPARE(console.window().windowTitle(), "Attention – zed – Signalbox");
        QCOMPARE(desktop.shown.size(), 1);
        worker.stop();
        server.cluster().stop();
        console.waitFor("the loss", [&] { return desktop.shown.size() == 2; });
        VERIFY_CONTAINS(desktop.shown[1], "zed: the connection is lost");
        expectVerdict(console, "Offline");
    }

    void aCauseIsNewsOnlyIfItIsNewAndNoMilder() {
        const auto having = [](const std::vector<std::pair<const char*, Verdict>>& causes) {
            std::vector<FindingRow> findings(causes.size());
            for (std::size_t at = 0; at < causes.size(); ++at)
                std::tie(findings[at].id, findings[at].level) = causes[at];
            return Health::of(findings, true);
        };
        const std::pair slow{"slow", Verdict::Attention};
        const std::pair down{"down", Verdict::Failing};
        const Health offline{Standing::Offline};
        AlertMemory memory;
        QString news;
        int minute = 0;
        for (const Health& health :
             {having({slow}), having({}), having({slow}), having({down, slow}),
              having({down, slow, {"more", Verdict::Attention}}), offline, offline, offline, offline, offline, offline,
              having({down}), having({}), having({}), having({}), having({}), having({}), having({}), having({slow})})
            news += memory.take("db", health, AlertMemory::Time(std::chrono::minutes(++minute))) ? '!' : '.';
        QCOMPARE(news, "...!.!............!");
    }
};

SIGNALBOX_TEST(ConsoleWatchingTest);
#include "watching_test.moc"
