#include "signalbox/core/errors.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/engine_helpers.h"

#include <QTest>

#include <future>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class EffectLedgerTest : public QObject {
    Q_OBJECT

    std::optional<DeliveryRig> m_rig;
    std::optional<EffectLedger> m_ledger;
    EventId m_event;
    std::string m_key;

    EffectClaim claim(const std::string& worker) { return m_ledger->claimEffect(m_event, "hook", worker, 1h); }
    QString wholeRow() {
        return m_rig->text("select f::text from signalbox.ledger_rows f where effect_key = $1", m_key);
    }
    void makeAmbiguous() { QVERIFY(m_ledger->markAmbiguous(m_key, "a", claim("a").token, "no reply")); }

private slots:
    void init() {
        m_rig.emplace();
        m_rig->addWebhook("hook", "http://127.0.0.1:1/");
        m_rig->addWebhook("other", "http://127.0.0.1:1/", {{"idempotent", true}});
        m_ledger = m_rig->ledger();
        m_event = m_rig->emitEvent();
        m_key = EffectLedger::buildEffectKey(m_event, "hook");
    }

    void theFirstClaimWins() {
        const EffectClaim first = claim("a");
        QVERIFY(first.claimed && !first.isDuplicate);
        QCOMPARE(first.record.effectKey, m_event.text() + ":hook");
        QCOMPARE(m_rig->text("select signalbox.build_effect_key($1, 'hook')", m_event), qt(m_key));
        for (const char* worker : {"b", "a"}) {
            const EffectClaim second = claim(worker);
            QVERIFY(!second.claimed && second.isDuplicate);
            QCOMPARE(second.record.owner, "a");
            QCOMPARE(second.token, 0);
        }
        QVERIFY(m_ledger->claimEffect(m_event, "other", "b", 1h).claimed);
    }

    void ofManyConcurrentClaimsOneWins() {
        std::promise<void> go;
        const std::shared_future<void> start = go.get_future();
        std::vector<std::future<bool>> claims;
        for (int worker = 0; worker < 32; ++worker) {
            claims.push_back(std::async(std::launch::async, [this, worker, start] {
                start.wait();
                return claim(std::to_string(worker)).claimed;
            }));
        }
        go.set_value();
        QCOMPARE(std::ranges::count_if(claims, [](auto& won) { return won.get(); }), 1);
        QCOMPARE(m_rig->count("effects"), 1);
    }

    void aPendingEffectIsClaimedByKeyOnceItIsDue() {
        const std::string key = m_rig->queue("hook");
        m_rig->query("update signalbox.open_effects set due_at = due_at + interval '1 hour'");
        QVERIFY(!m_ledger->claimEffect(key, "a", 1h).claimed);
        m_rig->advanceClock(2h);
        QVERIFY(m_ledger->claimEffect(key, "a", 1h).claimed);
    }

    void onlyTheOwnerCommits() {
        const std::int64_t token = claim("a").token;
        QVERIFY(!m_ledger->commitEffect(m_key, "b", token));
        QVERIFY(!m_ledger->commitEffect(m_key, "a", token - 1));
        QVERIFY(!m_ledger->commitEffect("unknown", "a", token));
        QCOMPARE(m_rig->status(m_key), "pending");
        QVERIFY(m_ledger->commitEffect(m_key, "a", token));
        QVERIFY(!m_ledger->commitEffect(m_key, "a", token));
        QCOMPARE(m_rig->outcomes(m_key), "delivered");
    }

    void theSendingMarkNeedsALiveLease() {
        const std::int64_t token = claim("a").token;
        QVERIFY(!m_ledger->markSending(m_key, "b", token));
        m_rig->advanceClock(2h);
        QVERIFY(!m_ledger->markSending(m_key, "a", token));
    }

    void aCrashAfterTheClaimGoesToTheNextWorker() {
        const std::int64_t stale = claim("a").token;
        QVERIFY(m_ledger->reclaimExpiredLeases("b").reclaimed.empty());
        m_rig->advanceClock(2h);
        const ReclaimReport report = m_ledger->reclaimExpiredLeases("b");
        QCOMPARE(report.reclaimed.size(), 1U);
        QVERIFY(report.reclaimed[0].token > stale);
        QVERIFY(!m_ledger->commitEffect(m_key, "a", stale));
        QVERIFY(m_ledger->markSending(m_key, "b", report.reclaimed[0].token));
        QVERIFY(m_ledger->commitEffect(m_key, "b", report.reclaimed[0].token));
        QCOMPARE(m_rig->withStatus("delivered"), 1);
        QCOMPARE(m_rig->count("effects"), 1);
    }

    void aCrashAfterTheMarkIsAmbiguousAndALateReplyIsEvidence() {
        const std::int64_t token = claim("a").token;
        QVERIFY(m_ledger->markSending(m_key, "a", token));
        m_rig->advanceClock(2h);
        const ReclaimReport report = m_ledger->reclaimExpiredLeases("b");
        QVERIFY(report.reclaimed.empty());
        QCOMPARE(report.madeAmbiguous, 1);
        QVERIFY(claim("b").isDuplicate);
        QVERIFY(!m_ledger->commitEffect(m_key, "a", token));
        QCOMPARE(m_rig->status(m_key), "ambiguous");
        QCOMPARE(m_rig->outcomes(m_key), "unclear,delivered (late)");
        QCOMPARE(m_rig->count("events where name = 'signalbox.effect.ambiguous' and payload ->> 'channel' = 'hook'"),
                 1);
    }

    void onAnIdempotentChannelItIsRetried() {
        const EffectClaim first = m_ledger->claimEffect(m_event, "other", "a", 1h);
        QVERIFY(m_ledger->markSending(first.record.effectKey, "a", first.token));
        m_rig->advanceClock(2h);
        QCOMPARE(m_ledger->reclaimExpiredLeases("b").retried, 1);
        QVERIFY(m_ledger->claimEffect(m_event, "other", "b", 1h).token > first.token);
    }

    void aCrashAfterTheCommitMakesTheRetryADuplicate() {
        QVERIFY(m_ledger->commitEffect(m_key, "a", claim("a").token));
        m_rig->advanceClock(2h);
        const EffectClaim again = claim("b");
        QVERIFY(again.isDuplicate);
        QVERIFY(again.record.status == EffectStatus::Delivered);
    }

    void aSuppressionLeavesTheOriginalAlone() {
        QVERIFY(m_ledger->commitEffect(m_key, "a", claim("a").token));
        const QString before = wholeRow();
        const std::string first = m_ledger->recordDuplicateSuppression(m_key, "ana", "replayed");
        QVERIFY(m_ledger->recordDuplicateSuppression(m_key, "ana", "replayed") != first);
        QCOMPARE(m_rig->effect("concat_ws(' ', status, settled_by, reason, original_key)", first),
                 "duplicate_suppressed ana replayed " + qt(m_key));
        QCOMPARE(wholeRow(), before);
    }

    void anAmbiguousEffectIsListedAndStays() {
        makeAmbiguous();
        const QString before = wholeRow();
        m_rig->advanceClock(24h * 90);
        m_ledger->reclaimExpiredLeases("b");
        m_rig->deliver();
        QCOMPARE(wholeRow(), before);
        const std::vector<EffectRecord> listed = m_ledger->listAmbiguous();
        QCOMPARE(listed.size(), 1U);
        QCOMPARE(listed[0].reason, "no reply");
    }

    void ofTwoOperatorsOneWinsAndTheOtherIsToldWho_data() {
        QTest::addColumn<QString>("as");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("told");
        QTest::newRow("delivered") << "delivered"
                                   << "delivered"
                                   << "already marked delivered by ana";
        QTest::newRow("resend") << "resend"
                                << "pending"
                                << "already sent again by ana";
        QTest::newRow("discard") << "discard"
                                 << "discarded"
                                 << "already discarded by ana";
    }
    void ofTwoOperatorsOneWinsAndTheOtherIsToldWho() {
        QFETCH(QString, as);
        makeAmbiguous();
        Connection connection(m_rig->url());
        Transaction first(connection);
        connection.query("select signalbox.resolve($1, $2, 'checked', 'ana')", m_key, as.toStdString());
        auto second = std::async(std::launch::async, [this] {
            return errorOf<Conflict>([this] { m_ledger->resolve(m_key, Resolution::Discard, "mine", "ben"); });
        });
        m_rig->waitUntilBlocked();
        first.commit();
        QFETCH(QString, told);
        VERIFY_CONTAINS(second.get(), told);
        QTEST(m_rig->status(m_key), "status");
        QCOMPARE(m_rig->text("select string_agg(actor || ' ' || note, ',') from signalbox.audit_log"), "ana checked");
    }

    void aBulkResolutionSaysWhatItPassedOver() {
        makeAmbiguous();
        const std::string pending = m_rig->queue("hook");
        const BulkResult result = m_rig->actions().resolve({m_key, m_key, pending, "x"}, Resolution::Discard, "old");
        QCOMPARE(result.changed, 1);
        QCOMPARE(result.skipped.size(), 2U);
        QCOMPARE(m_rig->status(pending), "pending");
        QCOMPARE(m_rig->actions().retryFailed({m_key}).changed, 0);
    }

    void metricsCountEveryStatusPerChannel() {
        makeAmbiguous();
        m_ledger->recordDuplicateSuppression(m_key, "ana", "replayed");
        m_rig->queueMany("other", 6);
        settlePending(*m_rig, "(array['delivered', 'delivered', 'failed', 'discarded'])[id - 2]");
        const EffectMetrics metrics = m_ledger->getEffectMetrics();
        using enum EffectStatus;
        const std::map<EffectStatus, std::int64_t> expected{{Pending, 2}, {Delivered, 2}, {Ambiguous, 1},
                                                            {Failed, 1},  {Discarded, 1}, {DuplicateSuppressed, 1}};
        QVERIFY(metrics.byStatus == expected);
        QCOMPARE(metrics.byChannel.at("hook").at(Ambiguous), 1);
        QCOMPARE(metrics.byChannel.at("other").at(Ambiguous), 0);
        QCOMPARE(metrics.total, m_rig->count("effects"));
    }

    void badInputNamesItsCauseAndChangesNothing() {
        VERIFY_CONTAINS(errorOf<NotFound>([&] { m_ledger->claimEffect(m_event, "hok", "a", 1h); }), "\"hok\"");
        VERIFY_CONTAINS(errorOf<NotFound>([&] { m_ledger->claimEffect(EventId::generate(), "hook", "a", 1h); }),
                        "no event");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { m_ledger->claimEffect(m_event, "hook", "a", 0s); }), "lease");
        VERIFY_CONTAINS(errorOf<NotFound>([&] { m_ledger->resolve("x", Resolution::Resend, "why"); }), "no effect");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { m_ledger->resolve("x", Resolution::Resend, " "); }), "note");
        QCOMPARE(m_rig->count("effects") + m_rig->count("audit_log"), 0);
    }
};

SIGNALBOX_TEST(EffectLedgerTest);
#include "effect_ledger_test.moc"
