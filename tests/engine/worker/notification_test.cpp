#include "signalbox/worker/notification_listener.h"
#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class NotificationTest : public QObject {
    Q_OBJECT

private slots:
    void onlyEmitsSayThatTheyAreForTheMatcher() {
        const TestDatabase database;
        Worker(database).define({.name = "t", .run = [](Context&) {}});
        Connection listener(database.url());
        const auto payloadsOf = [&](const char* statement) {
            listener.script("listen signalbox; select setval('signalbox.worker_is_idle', 1)");
            database.query(statement);
            return listener.waitForPayloads(60s, -1);
        };
        using Payloads = std::vector<std::string>;
        QCOMPARE(payloadsOf("select signalbox.emit_event('e')"), Payloads{"events"});
        QCOMPARE(payloadsOf("select signalbox.emit_events('e', array['{}'::jsonb])"), Payloads{"events"});
        QCOMPARE(payloadsOf("select signalbox.invoke_task('t')"), Payloads{""});
    }

    void anEmitWakesTheMatcher() {
        const TestDatabase database;
        std::atomic<int> everyService = 0;
        std::atomic<int> matcher = 0;
        const NotificationListener listener(
            database.url(), [&] { ++everyService; }, [&] { ++matcher; });
        QVERIFY(eventually([&] { return everyService > 0; }));
        QCOMPARE(matcher, 0);
        database.query("select signalbox.emit_event('e')");
        QVERIFY(eventually([&] { return matcher == 1; }));
    }
};

SIGNALBOX_TEST(NotificationTest);
#include "notification_test.moc"
