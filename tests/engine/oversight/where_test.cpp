#include "signalbox/oversight/queries/histogram.h"
#include "signalbox/oversight/queries/row_links.h"
#include "signalbox/oversight/queries/shared_link.h"
#include "signalbox/oversight/queries/where.h"
#include "tests/engine/effects/routed_rig.h"

#include <random>

using namespace signalbox;
using namespace signalbox::test;

namespace {

const char* const invoicing = R"(
events:
  invoice.issued:
    schema: {properties: {total: {type: number}, billTo: {properties: {country: {type: string}}}, voucher: {type: string}}}
    filterable: {country: billTo.country}
  parcel.sent:
    schema: {properties: {to: {properties: {land: {type: string}}}}}
    filterable: {country: to.land}
channels:
  billing: {kind: webhook, url: URL/billing, pause_after: 0}
routes:
  large: {event: invoice.issued, filter: {country: [DE, AT]}, to: [billing]}
workflows:
  dun: {event: invoice.issued, steps: [{id: child, invoke: note, input: {n: "{{event.payload.n}}", inner: true}}, {id: w, wait_for: paid}]}
  note: {steps: [{id: s, sleep: 0s}]}
)";

struct Invoicing : RoutedRig {
    Invoicing() {
        define(invoicing);
        receiver.setScript([](const ReceivedRequest& request) {
            const Json data = Json::parse(request.body)["data"];
            return Answer{data["n"] == Json(2) ? 400 : 200, Json{{"charge", "ch_" + data["n"].text()}}.dump()};
        });
        Client(*this).emitEvent("invoice.issued",
                                Json::parse(R"({"n": 1, "total": 1200.50, "billTo": {"country": "DE"}, "order": 4711,
            "items": [{"sku": "a", "count": 1}, {"sku": "b", "count": 5}], "labels": {"service.name": "shop"}})"),
                                {.metadata = Json{{"traceId", "t-1"}}});
        happen(
            "invoice.issued",
            R"({"n": 2, "total": 1000, "billTo": {"country": "AT"}, "order": "4711", "who": "O\u0027Brien & Sons"})");
        happen("invoice.issued",
               R"({"n": 3, "total": 9000, "billTo": {"country": "US"}, "order": "007", "metadata": {"own": true}})");
        happen("parcel.sent", R"({"n": 4, "to": {"land": "DE"}, "billTo": {"country": "AT"}, "who": null})");
        drain();
    }

    /// The field `n` of each row that matches, oldest first.
    template <ListFilter Filter>
    QString found(Filter filter, const std::string& column = "n") const {
        filter.columns = {column};
        LibpqReader reader(*this);
        QStringList values;
        reader.snapshot([&] {
            for (const auto& row : ListQuery<Filter>{filter, Order::Ascending}.read(reader, {}).rows)
                values.append(qt(row.fields.parsed()[column].dump()));
        });
        return values.join(' ');
    }
    QString events(const std::string& condition) const { return found(EventFilter{.where = condition}); }
};

} // namespace

/// --where, --columns, the histogram and links.
class WhereTest : public QObject {
    Q_OBJECT

private slots:
    void eachConditionFindsItsEvents() {
        const Invoicing shop;
        const std::vector<std::pair<const char*, const char*>> cases{
            {"total > 1000 and billTo.country in (DE, AT)", "1"},
            {"total>=1000 AND total<1200.5", "2"},
            {"total ≥ 9000", "3"},
            {"country = DE", "1 4"},
            {"country not in (DE, US)", "2"},
            {"order = 4711", "1 2"},
            {"order == \"4711\"", "2"},
            {"order = 007", "3"},
            {"order != 4711", "3"},
            {"who = “O'Brien & Sons”", "2"},
            {"who starts with O'B", "2"},
            {"who = null", "4"},
            {"who not exists and n > 0", "1 3"},
            {"billTo exists and (n = 1 or n > 3)", "1 4"},
            {"items[].sku = b", "1"},
            {"items.0.sku = b", ""},
            {"items.1.count > 4", "1"},
            {"labels.\"service.name\" = shop", "1"},
            {"metadata.traceId = t-1", "1"},
            {"payload.metadata.own = true", "3"},
            {"reply.charge = ch_2", "2"},
            {"* = t-1", "1"},
            {"* = AT", "2 4"},
            {"voucher = x", ""},
            {"who = \"'); drop table event_log; -- \"\" ? $name\"", ""}};
        for (const auto& [condition, numbers] : cases)
            QCOMPARE(condition + (": " + shop.events(condition)), condition + (": " + QString(numbers)));
        QCOMPARE(shop.found(EventFilter{.where = "n exists"}, "country"), R"("DE" "AT" "US" "DE")");
        QCOMPARE(shop.found(EventFilter{.where = "n = 1"}, "items[].sku"), R"(["a","b"])");
    }

    void onOtherListsAFieldIsThatOfTheEventOrTheInput() {
        const Invoicing shop;
        QCOMPARE(shop.found(EffectFilter{.where = "total < 1100"}), "2");
        QCOMPARE(shop.found(EffectFilter{.where = "reply.* = ch_1"}, "reply.charge"), "\"ch_1\"");
        QCOMPARE(shop.found(ExecutionFilter{.where = "country = US"}), "3");
        QCOMPARE(shop.found(ExecutionFilter{.where = "inner = true and n < 2"}), "1");
        QCOMPARE(shop.found(WaitFilter{.name = "paid", .where = "total = 9000"}), "3");
    }

    void notDeliveredIsAlsoWhatWasNeverSent() {
        const Invoicing shop;
        const std::vector missing{EventOutcome::NotDelivered};
        QCOMPARE(shop.found(EventFilter{.name = "invoice.issued", .channel = "billing", .status = missing}), "2 3");
        QCOMPARE(shop.found(EventFilter{.status = missing}), "2");
    }

    void aMistakeIsNamedAndNeverAnEmptyResult() {
        const Invoicing shop;
        const std::vector<std::pair<const char*, const char*>> cases{
            {"totl > 1", "has the field \"totl\"; did you mean total?"},
            {"items.sku = a", "did you mean items[].sku?"},
            {"labels.service.name = shop", "did you mean labels.\"service.name\"?"},
            {"traceId = t-1", "did you mean metadata.traceId?"},
            {"total > 1,000", "Write 1,000.50 as 1000.50"},
            {"who = van Dyke", "Quote a value that has spaces"},
            {"who contains x", "after \"who\" comes ="},
            {"n = 1 or total = 2", "conditions on one field"},
            {"total > 1 and n = 1 or n = 2", "in parentheses"},
            {"n = 1 or n = 2 and total > 1", "in parentheses"},
            {"who = \"x", "not closed"},
            {"n in (1", "not closed"},
            {"n >", "a value must come here"}};
        for (const auto& each : cases)
            VERIFY_CONTAINS(errorOf<where::Mistake>([&] { shop.events(each.first); }), each.second);
        VERIFY_CONTAINS(
            errorOf<where::Mistake>([&] { shop.found(EventFilter{.name = "parcel.sent", .where = "total > 1"}); }),
            "no stored event named parcel.sent");
    }

    void aFieldThatOnlyAnOldEventHasIsFound() {
        const Invoicing shop;
        shop.query("select count(*) from signalbox.emit_events('invoice.issued', array_fill('{}'::jsonb, array[300]))");
        QCOMPARE(shop.events("who exists and n < 3"), "2");
        QCOMPARE(shop.events("items[].count = 5"), "1");
    }

    void anyValueIsReadBackAsItWasWrittenAndAnyTextIsSafeToParse() {
        const QStringList pieces{"\"",  "'",  " ", "a", "1",   "(",  ")", ",",  "=",
                                 "and", "or", "“", ".", "not", "in", "é", "\\", "!"};
        std::mt19937 random(1);
        for (int round = 0; round < 5000; ++round) {
            std::string text;
            for (unsigned length = random() % 8; length > 0; --length)
                text += pieces[static_cast<qsizetype>(random() % pieces.size())].toStdString();
            QCOMPARE(qt(where::parse("f = " + where::written(text)).at(0).entries.items().at(0).text()), qt(text));
            where::isMeant(text);
            errorOf<where::Mistake>([&] { where::parse(text); });
        }
        for (const char* words :
             {"inv-4711", "https://a.example/?b=c", "made in Germany", "\"a = b\"", "unknown account"})
            QVERIFY2(!where::isMeant(words), words);
        for (const char* condition : {"total >", "(a != 1", "a in (", "a exists", "a = \"x"})
            QVERIFY2(where::isMeant(condition), condition);
    }

    void theHistogramCountsWhatTheListHasAcrossSlices() {
        const RoutedRig rig;
        rig.advanceClock(std::chrono::seconds(0));
        for (int hour = 0; hour < 6; ++hour) {
            rig.query("select count(*) from signalbox.emit_events('e', array(select jsonb_build_object('n', n)"
                      " from generate_series(1, 10000) n))");
            rig.advanceClock(std::chrono::hours(1));
        }
        LibpqReader reader(rig);
        Histogram histogram;
        while (histogram.reach.more)
            reader.snapshot([&] { histogram.countMore(reader, {{.where = "n <= 7"}}); });
        QCOMPARE(histogram.reach.examined, 60'000);
        QCOMPARE(histogram.over(*histogram.oldest, *histogram.oldest + std::chrono::minutes(350), 3),
                 (std::vector<std::int64_t>{14, 14, 14}));
    }

    void aLinkComesBackAsItWasAndADamagedOneIsRefused() {
        const std::string database = "0193b1c2-7a10-7c4e-9d52-3f8a61b0c7de";
        const EventFilter filter{.name = "4711",
                                 .key = "[1]",
                                 .status = {EventOutcome::Failed},
                                 .code = 502,
                                 .text = "true",
                                 .since = parseTimestamp("2031-01-01T12:50:00.000001Z"),
                                 .where = "a = \"b&c+d #é\"",
                                 .columns = {"a", "b.c"}};
        for (const Link& link : {Link(filter), Link::toRow(filter)}) {
            const SharedLink read = SharedLink::parse(SharedLink{database, link}.url());
            QCOMPARE(read.installation, database);
            QCOMPARE(qt(toJson(read.place.as<EventFilter>()).dump()), qt(toJson(filter).dump()));
            QCOMPARE(read.place.opensFirstRow(), link.opensFirstRow());
        }
        for (const char* url :
             {"signalbox://db.example/events", "signalbox:", "https://0193b1c2-7a10-7c4e-9d52-3f8a61b0c7de/events"})
            VERIFY_CONTAINS(errorOf<InvalidInput>([&] { SharedLink::parse(url); }), "no whole link");
    }
};

SIGNALBOX_TEST(WhereTest);
#include "where_test.moc"
