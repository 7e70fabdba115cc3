#include "tests/engine/oversight/trace_text.h"
#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;

class TraceTruthTest : public QObject {
    Q_OBJECT

private slots:
    void aWaitIsOfferedOnlyPlausibleEvents() {
        const TestDatabase database;
        applyText(database, R"(
events: {paid: {schema: {properties: {invoice: {type: string}, currency: {type: string}}}, filterable: [invoice, currency]}}
workflows:
  w: {event: ordered, steps: [{id: pay, wait_for: paid, filter: {invoice: ["{{event.payload.invoice}}"], currency: [EUR]}}]})");
        const Client client(database);
        for (const char* invoice : {"inv-4701", "inv-4702", "inv-4703"})
            client.emit("ordered", {{"invoice", invoice}});
        for (const char* invoice : {"inv-4702", "inv-4703", "inv-9385", "quite another", "INV 4701", "inv-4710"})
            client.emit("paid", {{"invoice", invoice}, {"currency", "EUR"}});
        client.emit("paid", {{"invoice", "inv-4701"}, {"currency", "USD"}});
        Worker(database).drain();
        QCOMPARE(database.text("select string_agg(differences -> 0 ->> 'actual', ', ') from signalbox.waits,"
                               " signalbox.near_misses(execution_id)"),
                 "USD, INV 4701, inv-4710");
    }

    void aRepeatThatDiffersIsComparedByField() {
        const TestDatabase database;
        const auto traceOfRepeat = [&](const std::string& payload) {
            Client(database).emit("paid", Json::parse(payload), {.dedupeKey = "k"});
            return traceText(database, DedupeHitFilter{});
        };
        Client(database).emit("paid",
                              Json::parse(R"({"total": 1, "to": {"city": "A"}, "lines": [1, 2], "gone": true})"),
                              {.dedupeKey = "k"});
        const QString trace = traceOfRepeat(R"({"total": 1, "to": {"city": "B"}, "lines": [1, 2, 3], "new": null})");
        for (const char* field : {R"(to.city | Kept: "A" | Repeat: "B")", "lines.2 | Kept: absent | Repeat: 3",
                                  "gone | Kept: true | Repeat: absent", "new | Kept: absent | Repeat: null"})
            VERIFY_CONTAINS(trace, field);
        QVERIFY(!trace.contains("total"));
        VERIFY_CONTAINS(traceOfRepeat("{\"lines\": [" + joined(std::vector<std::string>(99, "7")) + "]}"),
                        "the first 50 fields");
        VERIFY_CONTAINS(traceOfRepeat("{\"text\": \"" + std::string(70000, 'x') + "\"}"), "over 64 KiB");
    }

    void aDefinitionShowsTheRevisionThatChangedIt() {
        const TestDatabase database;
        applyText(database, "channels: {a: {kind: in_app}, b: {kind: in_app}}", {.by = "ana"});
        applyText(database, "channels: {a: {kind: in_app}, b: {kind: websocket}}", {.by = "bo"});
        applyText(database, "channels: {c: {kind: in_app}, b: {kind: websocket}, a: {kind: in_app}}", {.by = "cy"});
        VERIFY_CONTAINS(traceText(database, DefinitionFilter{.name = "a"}), "revision 1\n\nApplied by: ana");
        VERIFY_CONTAINS(traceText(database, DefinitionFilter{.name = "b"}), "revision 2\n\nApplied by: bo");
    }
};

SIGNALBOX_TEST(TraceTruthTest);
#include "trace_truth_test.moc"
