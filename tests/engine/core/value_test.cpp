#include "tests/support/engine_helpers.h"

#include "signalbox/core/template.h"
#include "tests/support/random_json.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class ValueTest : public QObject {
    Q_OBJECT

private slots:
    void aTemplateThatRepeatsWithoutEndFailsQuickly() {
        const Json scope{{"l", Json::array(std::vector<Json>(3000, 1))}};
        for (const std::string& source :
             {std::string("{{#l}}{{#l}}{{#l}}{{/l}}{{/l}}{{/l}}"), "{{#l}}" + std::string(100'000, 'x') + "{{/l}}"})
            VERIFY_CONTAINS(errorOf<TooLarge>([&] { renderText(source, scope); }), "the limit is");
        QCOMPARE(renderText("{{#l}}{{.}}{{/l}}", scope).size(), 3000);
    }

    void jsonReadsBackAsWrittenHereAndInPostgres() {
        const TestDatabase database;
        std::mt19937 random(7);
        for (int round = 0; round < 300; ++round) {
            const Json value = randomJson(random, 4);
            QVERIFY2(Json::parse(value.dump(round % 3)) == value, value.dump().c_str());
            QVERIFY2(database.query("select $1::jsonb", value).value().json() == value, value.dump().c_str());
        }
    }

    void brokenJsonNamesItsCause() {
        const auto errorIn = [](const std::string& text) {
            return errorOf<InvalidInput>([&] { Json::parsePayload(text); });
        };
        VERIFY_CONTAINS(errorIn("{\n\"a\": }"), "line 2");
        VERIFY_CONTAINS(errorIn("\"\\ud800\""), "surrogate");
        VERIFY_CONTAINS(errorIn(std::string("{}\0x", 4)), "NUL");
        VERIFY_CONTAINS(errorIn("{\"\\u0000\": 1}"), "NUL");
        VERIFY_CONTAINS(errorIn(std::string(500'000, '[')), "64 levels");
        VERIFY_CONTAINS(errorIn(std::string(maxPayloadBytes + 1, ' ')), "1 MiB");
    }

    void durationsReadBackAsWritten() {
        std::mt19937 random(3);
        for (int round = 0; round < 1000; ++round) {
            const Duration duration = Duration(random() % 5000) * std::array{1, 1000, 60'000, 86'400'000}[random() % 4];
            QVERIFY(parseDuration(formatDuration(duration)) == duration);
        }
        QVERIFY(parseDuration("2h") == 120min);
        QVERIFY(parseDuration("1h30m") == 90min && parseDuration("1.5h") == 90min && parseDuration("1w") == 168h);
        QVERIFY(parseDuration("2 days") == 48h && parseDuration("90 min") == 90min &&
                parseDuration("1 hour 30 minutes") == 90min);
        QVERIFY(parseDuration("P3D") == 72h && parseDuration("PT1H30M") == 90min && parseDuration("P1W") == 168h);
        for (const char* wrong :
             {"", "5", "s", "1..5h", "-1s", "5 months", "P1M", "P", "PT", "1y", "99999999999999999999d", "36501d"})
            QVERIFY2(!errorOf<InvalidInput>([&] { parseDuration(wrong); }).isEmpty(), wrong);
    }

    void timesAgreeWithPostgres() {
        const TestDatabase database;
        database.query("select setseed(0.5)");
        const Result times = database.query("select t, extract(epoch from t) * 1000000 from (select to_timestamp("
                                            "random() * 4e9) from generate_series(1, 500)) s(t)");
        for (const Row row : times) {
            QCOMPARE(row[0].timestamp().time_since_epoch().count(), row[1].integer());
            QVERIFY(parseTimestamp(formatTimestamp(row[0].timestamp())) == row[0].timestamp());
        }
        QVERIFY(!errorOf<InvalidInput>([] { parseTimestamp("2026-02-30T00:00:00Z"); }).isEmpty());
    }

    void templatesKeepTextAndDigits() {
        const Json scope =
            Json::parse("{\"n\": 12345678901234567890123.10, \"t\": \"<b>&{{n}}\", \"l\": [{\"x\": 1}, {\"x\": 2}]}");
        QCOMPARE(renderText("{{n}} {{ t }} {{{t}}} {{l.1.x}}", scope).c_str(),
                 "12345678901234567890123.10 <b>&{{n}} <b>&{{n}} 2");
        QCOMPARE(renderText("{{#l}}{{x}};{{/l}}{{#gone}}{{gone}}{{/gone}}{{^gone}}none{{/gone}}", scope).c_str(),
                 "1;2;none");
        QCOMPARE(renderValue({{"a", "{{n}}"}, {"b", "#{{l.0.x}}"}}, scope).dump().c_str(),
                 "{\"a\":12345678901234567890123.10,\"b\":\"#1\"}");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { renderText("{{gone}}", scope); }), "{{gone}} has no value");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { templatePaths("{{#l}}"); }), "malformed");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { templatePaths("{{n"); }), "not closed");
    }
};

SIGNALBOX_TEST(ValueTest);
#include "value_test.moc"
