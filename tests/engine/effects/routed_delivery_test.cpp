#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/engine_helpers.h"

#include <QFile>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// From a definitions file through a whole worker to the receiver.
class RoutedDeliveryTest : public QObject {
    Q_OBJECT

    std::optional<DeliveryRig> m_rig;
    std::optional<Receiver> m_receiver;

    void applyHook(const std::string& more = {}) {
        applyText(*m_rig,
                  "channels:\n  hook: {kind: webhook, url: \"" + m_receiver->url() + "\", pause_after: 1}\n" + more);
    }
    void drain() { Worker(*m_rig).drain(); }

private slots:
    void init() {
        m_rig.emplace();
        m_receiver.emplace();
    }

    void neitherAReplayNorMaintenanceSendsAgain_data() {
        QTest::addColumn<bool>("hangsUp");
        QTest::newRow("delivered") << false;
        QTest::newRow("ambiguous") << true;
    }
    void neitherAReplayNorMaintenanceSendsAgain() {
        QFETCH(bool, hangsUp);
        m_receiver->answerNext(hangsUp ? Answer::hangUp() : Answer());
        applyHook("routes:\n  all: {event: invoice.paid, to: [hook]}\n");
        const EventId event = m_rig->emitEvent();
        const std::string key = EffectLedger::buildEffectKey(event, "hook");
        drain();
        m_rig->actions().resumeChannel("hook");
        QCOMPARE(m_rig->status(key), QTest::currentDataTag());
        const QString before = m_rig->effect("effects::text", key);

        replayEvents(*m_rig, {event});
        m_rig->advanceClock(hangsUp ? 24h * 90 : 48h);
        runMaintenance(*m_rig);
        drain();
        QCOMPARE(m_rig->effect("effects::text", key), before);
        QCOMPARE(m_rig->withStatus("duplicate_suppressed"), 1);
        QCOMPARE(m_receiver->count(), 1);
    }

    void aChannelThatStopsBeingIdempotentRetriesNothingUnclear() {
        const auto apply = [this](const std::string& idempotent) {
            applyText(*m_rig, "channels: {hook: {kind: webhook, url: '" + m_receiver->url() +
                                  "', retry: [1h], idempotent: " + idempotent + "}}");
        };
        m_receiver->answerNext(Answer::hangUp());
        apply("true");
        const std::string key = m_rig->queue("hook");
        drain();
        QCOMPARE(m_rig->status(key), "pending");
        apply("false");
        m_rig->advanceClock(2h);
        drain();
        QCOMPARE(m_rig->status(key), "ambiguous");
        QCOMPARE(m_receiver->count(), 1);
    }

    void troubleIsToldOnAnotherChannelAndDoesNotLoop() {
        m_receiver->answerAlways(Answer::hangUp());
        applyHook(
            "  pager: {kind: webhook, url: \"" + m_receiver->url("/pager") +
            "\"}\n"
            "  inbox: {kind: in_app}\n"
            "routes:\n"
            "  all: {event: invoice.paid, to: [hook]}\n"
            "  unclear: {event: signalbox.effect.ambiguous, to: [pager, inbox], message: "
            "\"{{event.payload.channel}}?\"}\n"
            "  paused: {event: signalbox.channel.paused, filter: {channel: [hook]}, to: [inbox], message: Paused}\n");
        m_rig->emitEvent();
        drain();
        QCOMPARE(
            m_rig->text("select string_agg(message, ' ' order by message collate \"C\") from signalbox.inbox_messages"),
            "Paused hook?");
        QCOMPARE(m_receiver->count(), 2);
        QCOMPARE(m_rig->withStatus("ambiguous"), 2);
    }

    void anInvokedExecutionSendsItsInput() {
        applyHook();
        Worker worker(*m_rig);
        worker.define(Task{.name = "greet", .run = [](Context& context) {
                               context.deliver("say", {"hook", "{{hello}}"});
                           }});
        Client(*m_rig).invoke("greet", {{"to", "Zoë"}});
        worker.drain();
        Json body = Json::parse(m_receiver->requests().at(0).body);
        body.erase("timestamp");
        QCOMPARE(body.dump(), "{\"type\":\"greet\",\"data\":{\"to\":\"Zoë\"},\"message\":\"{{hello}}\"}");
    }

    void theManualsExampleApplies() {
        QFile page(SIGNALBOX_SOURCE_DIR "/docs/channels.md");
        QVERIFY(page.open(QIODevice::ReadOnly));
        applyText(*m_rig, QString(page.readAll()).section("```yaml\n", 1).section("```", 0, 0).toStdString());
        QCOMPARE(m_rig->count("channel_status"), 3);
    }
};

SIGNALBOX_TEST(RoutedDeliveryTest);
#include "routed_delivery_test.moc"
