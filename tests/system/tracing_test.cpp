#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/served_database.h"
#include "tests/system/shell.h"

#include <csignal>

using namespace signalbox;
using namespace signalbox::test;

namespace {

const std::string givenTrace = "4bf92f3577b34da6a3ce929d0e0e4736";
const std::string givenParent = "00-" + givenTrace + "-00f067aa0ba902b7-01";

/// An order waits for its payment, has a child make a call, and emits an event that a route sends on.
struct TracedShop : ServedDatabase {
    TracedShop() {
        applyText(
            *this,
            "channels: {hook: {kind: webhook, url: '" + receiver.url("/hook") +
                "', headers: {X-Key: '${env:KEY}'}}}\n"
                "routes: {on: {event: shipped, to: hook}}\n"
                "workflows:\n  order:\n    event: placed\n    steps:\n"
                "      - {id: pay, wait_for: paid}\n      - {id: pack, invoke: packing, input: '{{event.payload}}'}\n"
                "      - {id: tell, emit: shipped}\n"
                "  packing: {steps: [{id: ask, call: hook}]}\n");
        options.environment.insert(
            {{"KEY", "Marker-secret"}, {"OTEL_EXPORTER_OTLP_ENDPOINT", QString::fromStdString(collector.url("/"))}});
    }

    QString drain(const QStringList& more = {}) const {
        const ProgramResult result = runProgram(ctlPath, QStringList{"worker", "--drain"} + more, options);
        outputOf(result);
        return result.errors;
    }

    std::vector<Json> spans() const {
        std::vector<Json> all;
        for (const ReceivedRequest& request : collector.requests()) {
            const Json body = Json::parse(request.body);
            std::ranges::copy(body["resourceSpans"].items().at(0)["scopeSpans"].items().at(0)["spans"].items(),
                              std::back_inserter(all));
        }
        return all;
    }

    /// The names of the spans above the one that a request names as its parent, and the id above those.
    QString ancestryOf(const ReceivedRequest& request) const {
        const std::vector<Json> all = spans();
        QStringList names;
        for (std::string id = request.header("traceparent").substr(36, 16); !id.empty();) {
            const auto span = std::ranges::find_if(all, [&](const Json& each) {
                return each["spanId"].text() == id &&
                       each["traceId"].text() == request.header("traceparent").substr(3, 32);
            });
            names.prepend(QString::fromStdString(span == all.end() ? id : (*span)["name"].text()));
            id = span == all.end() ? "" : (*span)["parentSpanId"].text();
        }
        return names.join(" > ");
    }

    Receiver receiver;
    Receiver collector;
    ProgramOptions options = usingDatabase(*this);
};

} // namespace

class TracingTest : public QObject {
    Q_OBJECT

private slots:
    void oneTraceRunsFromTheEmitterThroughWaitsAndChildren() {
        TracedShop shop;
        shop.options.environment.insert(
            {{"OTEL_SERVICE_NAME", "orders"}, {"OTEL_EXPORTER_OTLP_HEADERS", "api-key=a%20b, team=x"}});
        shop.receiver.answerAlways({.body = "Marker-reply"});
        const QString id = shop.post("/v1/events/placed", R"({"card": "Marker-card"})",
                                     {{"traceparent", givenParent.c_str()}, {"tracestate", "shop=1"}})["id"];
        shop.drain();
        shop.post("/v1/events/paid", "{}");
        shop.drain();

        const std::vector<ReceivedRequest> requests = shop.receiver.requests();
        QCOMPARE(requests.size(), 2U);
        QCOMPARE(shop.ancestryOf(requests[0]),
                 "00f067aa0ba902b7 > dispatch placed > run order > invoke pack > run packing > call ask > send hook");
        QCOMPARE(shop.ancestryOf(requests[1]),
                 "00f067aa0ba902b7 > dispatch placed > run order > emit tell > dispatch shipped > send hook");
        QCOMPARE(requests[1].header("tracestate"), "shop=1");
        std::map<std::string, Json> byName;
        for (const Json& span : shop.spans())
            byName[span["name"].text()] = span;
        QCOMPARE(byName["wait pay"]["links"].items().at(0)["spanId"], byName["dispatch paid"]["spanId"]);
        for (const ReceivedRequest& request : shop.collector.requests()) {
            QCOMPARE(request.target + ' ' + request.header("api-key"), "/v1/traces a b");
            QVERIFY(request.body.find("\"orders\"") != std::string::npos &&
                    request.body.find("Marker") == std::string::npos);
        }

        for (const std::string& text : {givenTrace, givenParent})
            VERIFY_CONTAINS(outputOf(runCtl(shop, {"show", text.c_str()})), id);
        const QString ownTrace = QString::fromStdString(byName["dispatch paid"]["traceId"].text());
        VERIFY_CONTAINS(outputOf(runCtl(shop, {"show", ownTrace})), QRegularExpression("Trace id +" + ownTrace));
    }

    void withoutACollectorItIsPassedOnUnlessItIsInvalid_data() {
        QTest::addColumn<QString>("given");
        QTest::addColumn<QString>("sent");
        const QString valid = givenParent.c_str();
        QTest::newRow("valid") << valid << valid;
        QTest::newRow("later version") << "cc" + valid.mid(2) + "-more" << valid;
        QTest::newRow("too long") << valid + "-more"
                                  << "";
        QTest::newRow("upper case") << valid.toUpper() << "";
        QTest::newRow("version ff") << "ff" + valid.mid(2) << "";
        QTest::newRow("zero trace") << "00-" + QString(32, '0') + valid.mid(35) << "";
        QTest::newRow("zero parent") << valid.left(36) + QString(16, '0') + "-01"
                                     << "";
    }
    void withoutACollectorItIsPassedOnUnlessItIsInvalid() {
        QFETCH(QString, given);
        QFETCH(QString, sent);
        TracedShop shop;
        shop.options.environment.remove("OTEL_EXPORTER_OTLP_ENDPOINT");
        shop.post("/v1/events/shipped", "{}", {{"traceparent", given.toUtf8()}});
        shop.post("/v1/events", "{}",
                  {{"ce-specversion", "1.0"},
                   {"ce-id", "1"},
                   {"ce-source", "s"},
                   {"ce-type", "shipped"},
                   {"ce-traceparent", given.toUtf8()}});
        Client(shop).emit("shipped", Json::object(),
                          {.metadata = {{"traceparent", given.toStdString()}, {"tracestate", "a=1\r\nX-Added: 1"}}});
        shop.drain();
        QCOMPARE(shop.receiver.count(), 3);
        for (const ReceivedRequest& request : shop.receiver.requests())
            QCOMPARE(request.header("traceparent") + request.header("tracestate") + request.header("x-added"),
                     sent.toStdString());
        QCOMPARE(shop.count("span_queue"), 0);
    }

    void aSampledTraceIsWholeAndAParentsFlagGoesFirst() {
        TracedShop shop;
        shop.options.environment.insert(
            {{"OTEL_TRACES_SAMPLER", "parentbased_traceidratio"}, {"OTEL_TRACES_SAMPLER_ARG", "0.25"}});
        shop.query("select count(signalbox.emit_event('shipped', p_id => ('00000000-0000-4000-8000-' || lpad(n::text, "
                   "12, '0'))::uuid)) from generate_series(1, 200) n");
        shop.post("/v1/events/shipped", "{}", {{"traceparent", givenParent.c_str()}});
        shop.post("/v1/events/shipped", "{}",
                  {{"traceparent", (givenParent.substr(0, 53) + "00").replace(3, 1, "5").c_str()}});
        shop.drain();
        std::map<std::string, int> spans;
        for (const Json& span : shop.spans())
            ++spans[span["traceId"].text()];
        QVERIFY(spans.size() > 30 && spans.size() < 70 && spans.contains(givenTrace) &&
                !spans.contains('5' + givenTrace.substr(1)));
        for (const ReceivedRequest& request : shop.receiver.requests())
            QCOMPARE(spans[request.header("traceparent").substr(3, 32)],
                     request.header("traceparent").ends_with("01") ? 2 : 0);
    }

    void aCollectorThatHangsCostsNoDeliveryAndNoMemory() {
        TracedShop shop;
        shop.collector.answerAlways(Answer::stall());
        Program worker(ctlPath, {"worker"}, shop.options);
        worker.awaitLog("started");
        shop.query("select count(*) from signalbox.emit_events('noise', array_fill('{}'::jsonb, '{50000}'))");
        shop.post("/v1/events/shipped", "{}");
        worker.awaitLog("spans are dropped");
        QVERIFY(eventually([&] { return shop.receiver.count() == 1 && shop.count("span_queue") == 0; }));
        worker.sendSignal(SIGTERM);
        QCOMPARE(worker.finish().status, 0);
    }

    void anExportIsTriedAgainOnlyWhereOtlpSaysSo() {
        TracedShop shop;
        shop.collector.answerNext({503});
        shop.collector.answerNext({400});
        shop.post("/v1/events/first", "{}");
        Program worker(ctlPath, {"worker"}, shop.options);
        QVERIFY(eventually([&] { return shop.collector.count() == 2; }));
        shop.post("/v1/events/second", "{}");
        QVERIFY(eventually([&] { return shop.collector.count() == 3; }));
        QStringList names;
        for (const Json& span : shop.spans())
            names << span["name"].text().c_str();
        QCOMPARE(names.join(", "), "dispatch first, dispatch first, dispatch second");
    }

    void eachLineOfAJsonLogIsAnObjectWithItsIds() {
        TracedShop shop;
        shop.receiver.answerAlways({400, "no\n\"never\""});
        const std::string event =
            shop.post("/v1/events/placed", "{}", {{"traceparent", givenParent.c_str()}})["id"].toStdString();
        shop.post("/v1/events/paid", "{}");
        std::map<std::string, Json> lines;
        for (const QString& line : shop.drain({"--log-format", "json"}).split('\n', Qt::SkipEmptyParts)) {
            const Json json = Json::parse(line.toStdString());
            parseTimestamp(json["time"].text());
            lines[line.contains("an attempt on") ? "attempt" : line.contains("of order failed") ? "order" : ""] = json;
        }
        QCOMPARE(lines["attempt"]["level"].text(), "warning");
        QCOMPARE(lines["attempt"]["effect_key"].text(),
                 shop.text("select effect_key from signalbox.effects").toStdString());
        QCOMPARE(lines["attempt"]["execution_id"].text(),
                 shop.text("select execution_id from signalbox.effects").toStdString());
        QCOMPARE(lines["order"]["event_id"].text(), event);
        QCOMPARE(lines["attempt"]["trace_id"].text() + lines["order"]["trace_id"].text(), givenTrace + givenTrace);

        const ProgramResult failed = runCtl(shop, {"worker", "--log-format", "json", "--listen", "nowhere"});
        QCOMPARE(Json::parse(failed.errors.toStdString())["level"].text(), "error");
    }
};

SIGNALBOX_TEST(TracingTest);
#include "tracing_test.moc"
