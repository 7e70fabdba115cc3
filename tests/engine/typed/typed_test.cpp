#include "signalbox/typed/typed.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;
using typed::field;

namespace shop {

BOOST_DEFINE_ENUM_CLASS(Currency, EUR, USD)

struct Line {
    std::string sku;
    std::uint8_t count = 0;
};
BOOST_DESCRIBE_STRUCT(Line, (), (sku, count))

struct Placed {
    std::string invoiceId;
    std::vector<Line> lines;
    Currency currency{};
    std::optional<std::string> note = {};

    static constexpr const char* eventName = "order.placed";
    static constexpr std::tuple filterable{field<&Placed::currency>, field<&Placed::lines, &Line::sku>};
};
BOOST_DESCRIBE_STRUCT(Placed, (), (invoiceId, lines, currency, note))

struct Paid {
    std::string invoiceId;
    std::int64_t cents = 0;
    bool early = false;

    static constexpr const char* eventName = "invoice.paid";
    static constexpr std::tuple filterable{field<&Paid::invoiceId>, field<&Paid::cents>};
};
BOOST_DESCRIBE_STRUCT(Paid, (), (invoiceId, cents, early))

struct Dropped {
    std::map<std::string, double> refunds;

    static constexpr const char* eventName = "order.dropped";
};
BOOST_DESCRIBE_STRUCT(Dropped, (), (refunds))

template <auto member, typename Value>
constexpr bool canFilter = requires(Value value) {
    field<member>.is(value);
};
template <typename One, typename Other>
constexpr bool canJoin = requires(typed::Filter<One> one, typed::Filter<Other> other) {
    one&& other;
};

static_assert(canFilter<&Paid::invoiceId, const char*> && canFilter<&Paid::cents, int> &&
              canFilter<&Placed::currency, Currency>);
static_assert(!canFilter<&Paid::early, bool> && !canFilter<&Placed::invoiceId, std::string>, "not filterable");
static_assert(!canFilter<&Paid::invoiceId, int> && !canFilter<&Paid::cents, const char*> &&
                  !canFilter<&Paid::cents, double> && !canFilter<&Paid::cents, bool> &&
                  !canFilter<&Placed::currency, const char*>,
              "a value of the wrong type");
static_assert(canJoin<Paid, Paid> && !canJoin<Paid, Placed>);

} // namespace shop

class TypedTest : public QObject {
    Q_OBJECT

    static void defineEvents(Worker& worker) {
        worker.define(typed::definitionOf<shop::Placed>());
        worker.define(typed::definitionOf<shop::Paid>());
        worker.define(typed::definitionOf<shop::Dropped>());
    }

private slots:
    void theSchemaComesFromTheStruct() {
        const RoutedRig rig;
        Worker worker(rig);
        defineEvents(worker);
        const auto refusal = [&](const QString& from, const QString& to) {
            const QString good = qt(typed::write(shop::Placed{"i", {{"a", 1}}, shop::Currency::USD, "n"}).dump());
            return errorOf<SchemaViolation>(
                [&] { rig.happen("order.placed", QString(good).replace(from, to).toStdString()); });
        };
        QCOMPARE(refusal("\"n\"", "null"), "");
        VERIFY_CONTAINS(refusal("USD", "NOK"), "/currency must be one of");
        VERIFY_CONTAINS(refusal(":1", ":256"), "/lines/0/count must be at most 255");
        VERIFY_CONTAINS(refusal("invoiceId", "invoice"), "/invoiceId is required");
    }

    void aTaskTakesAndGivesStructs() {
        using namespace shop;
        RoutedRig rig;
        rig.define("channels: {stock: {kind: webhook, url: URL}}");
        rig.receiver.answerAlways({200, "{\"sku\": \"a\", \"count\": 7.0, \"more\": 1}"});
        Worker worker(rig);
        defineEvents(worker);
        worker.define({.name = "double",
                       .run = typed::taking<Line>([](typed::Steps&, const Line& line) { return line.count * 2; })});
        worker.define(typed::taskOn<Placed>(
            "settle",
            [](typed::Steps& steps, const Placed& order) {
                const Line first = steps.step("pick", [&] { return order.lines.at(0); });
                const int twice = steps.invoke<int>("double", "double", steps.call<Line>("ask", "stock", first));
                const auto enough = field<&Paid::invoiceId>.is(order.invoiceId) && field<&Paid::cents>.atLeast(100) &&
                                    field<&Paid::cents>.under(900);
                const auto outcome = steps.waitForAny("outcome", 1h, enough, typed::Filter<Dropped>());
                steps.emitEvent("tell", Dropped{{{"fee", 0.5}}});
                return std::get<Paid>(outcome).cents + twice;
            },
            field<&Placed::currency>.is(Currency::EUR) && field<&Placed::lines, &Line::sku>.startsWith("a")));

        const Client client(rig);
        typed::emitEvent(client, Placed{"i1", {{"b", 1}, {"ab", 1}}, Currency::EUR});
        typed::emitEvent(client, Placed{"i2", {{"a", 1}}, Currency::USD});
        typed::emitEvent(client, Placed{"i3", {{"b", 1}}, Currency::EUR});
        for (const int cents : {99, 900, 500})
            typed::emitEvent(client, Paid{"i1", cents});
        worker.drain();
        QCOMPARE(rig.text("select string_agg(result::text, ' ') from signalbox.executions where task = 'settle'"),
                 "514");
        QCOMPARE(rig.text("select payload from signalbox.events where name = 'order.dropped'"),
                 "{\"refunds\": {\"fee\": 0.5}}");
    }

    void whatDoesNotFitFailsAtOnceAndSaysWhere() {
        const RoutedRig rig;
        Worker worker(rig);
        worker.define(typed::taskOn<shop::Placed>("t", [](typed::Steps&, const shop::Placed&) {}));
        rig.happen("order.placed", "{\"invoiceId\": \"i\", \"lines\": [{\"sku\": 5}]}");
        worker.drain();
        QCOMPARE(rig.text("select state || ' ' || error from signalbox.executions"),
                 "failed step input: /lines/0/sku must be a string, not 5");
    }
};

SIGNALBOX_TEST(TypedTest);
#include "typed_test.moc"
