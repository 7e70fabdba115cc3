#include "signalbox/core/errors.h"
#include "signalbox/events/payload_schema.h"
#include "tests/support/test_database.h"
#include "tests/support/test_main.h"

#include <QTest>

using namespace signalbox;
using namespace signalbox::test;

class PayloadSchemaTest : public QObject {
    Q_OBJECT

    /// Single quotes stand for double ones.
    static Json json(QString text) { return Json::parse(text.replace('\'', '"').toStdString()); }

    static QString problemsOf(const Json& schema, const Json& payload) {
        QStringList lines;
        for (const SchemaProblem& problem : PayloadSchema(schema).problems(payload))
            lines << QString::fromStdString(problem.field + ' ' + problem.message).trimmed();
        return lines.join("; ");
    }

private slots:
    void problemsNameTheField_data() {
        QTest::addColumn<QString>("schema");
        QTest::addColumn<QString>("fits");
        QTest::addColumn<QString>("breaks");
        QTest::addColumn<QString>("problem");
        const auto row = [](const char* schema, const char* fits, const char* breaks, const char* problem) {
            QTest::newRow(schema) << schema << fits << breaks << problem;
        };
        row("{'type':'integer'}", "100.0", "100.5", "must be of type integer, not number");
        row("{'type':['integer','null']}", "12345678901234567890123", "'1'",
            "must be of type integer or null, not string");
        row("{'properties':{'a/b':{'required':['c']}}}", "{'a/b':{'c':null}}", "{'a/b':{}}", "/a~1b/c is required");
        row("{'items':{'enum':['EUR',100]}}", "['EUR',1e2]", "[100,'100']", "/1 must be one of \"EUR\", 100");
        row("{'const':{'a':1,'b':[2]}}", "{'b':[2.0],'a':1}", "{'a':1}", "must be {\"a\":1,\"b\":[2]}");
        row("{'properties':{'a':true},'additionalProperties':false}", "{'a':1}", "{'b':1}", "/b is not allowed");
        row("{'multipleOf':0.01}", "19.99", "19.995", "must be a multiple of 0.01");
        row("{'minimum':5}", "'1'", "4", "must be at least 5");
        row("{'exclusiveMaximum':5}", "4.9", "18446744073709551615", "must be less than 5");
        row("{'maxLength':2}", "'éé'", "'ééé'", "must be no more than 2 characters in length");
        row("{'pattern':'^.{2}$'}", "'日本'", "'ab\\n'", "must match the pattern \"^.{2}$\"");
        row("{'format':'date'}", "'2024-02-29'", "'2023-02-29'", "must be in the format date");
        row("{'format':'date-time'}", "{}", "'2024-02-01 10:00'", "must be in the format date-time");
        row("{'format':'ipv4'}", "'10.0.0.1'", "'10.0.0.256'", "must be in the format ipv4");
        row("{'uniqueItems':true}", "[1,'1']", "[1,2,1.0]",
            "must have no repeated items, but item 2 repeats an earlier one");
        row("{'anyOf':[{'type':'null'},{'required':['a']}]}", "null", "{}",
            "/a is required in the closest of the alternatives");
        row("{'anyOf':[{'type':'null'},{'type':'string'}]}", "null", "{}",
            "fits none of the alternatives that the schema allows");
        row("{'if':{'required':['a']},'then':{'required':['b']}}", "{}", "{'a':1}", "/b is required");
        row("{'dependencies':{'a':['b']}}", "{'b':1}", "{'a':1}", "/b is required");
        row("{'propertyNames':{'pattern':'^a'}}", "{'ab':1}", "{'b':1}",
            "has a property name or an item that the schema does not allow");
        row("{'$ref':'#/$defs/n','maximum':3,'$defs':{'n':{'type':'number'}}}", "3", "4", "must be at most 3");
        row("{'type':'object','properties':{'next':{'$ref':'#'}}}", "{'next':{'next':{}}}", "{'next':{'next':1}}",
            "/next/next must be of type object, not number");
    }

    void problemsNameTheField() {
        QFETCH(QString, schema);
        QFETCH(QString, fits);
        QFETCH(QString, breaks);
        QFETCH(QString, problem);
        QCOMPARE(problemsOf(json(schema), json(fits)), "");
        QCOMPARE(problemsOf(json(schema), json(breaks)), problem);
    }

    void nothingIsIgnored_data() {
        QTest::addColumn<QString>("schema");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* schema, const char* place, const char* cause) {
            QTest::newRow(schema) << schema << place << cause;
        };
        row("{'properties':{'a':{'requierd':['b']}}}", "/properties/a/requierd", "did you mean \"required\"");
        row("{'unevaluatedProperties':false}", "/unevaluatedProperties", "draft 7");
        row("{'type':'strin'}", "/type", "did you mean \"string\"");
        row("{'format':'iban'}", "/format", "would not be checked");
        row("{'required':true}", "/required", "list of property names");
        row("{'then':{}}", "/then", "without \"if\"");
        row("{'pattern':'('}", "/pattern", "malformed");
        row("{'$ref':'other.json'}", "/$ref", "nothing is fetched");
        row("{'$ref':'#/definitions/none'}", "/$ref", "points at no schema");
        row("{'anyOf':[{'$ref':'#'}]}", "", "without end");
        row("{'items':[3]}", "/items/0", "a schema is an object");
    }

    void nothingIsIgnored() {
        QFETCH(QString, schema);
        QFETCH(QString, place);
        QFETCH(QString, cause);
        try {
            const PayloadSchema compiled(json(schema));
            QFAIL("it was accepted");
        } catch (const InvalidInput& mistake) {
            QCOMPARE(QString::fromStdString(mistake.field()), place);
            VERIFY_CONTAINS(mistake.what(), cause);
        }
    }

    void longTextDoesNotOverflowTheStack() {
        const std::string text(1'000'000, 'a');
        QCOMPARE(problemsOf(json("{'pattern':'^[a-z]+$'}"), text), "");
        VERIFY_CONTAINS(problemsOf(json("{'pattern':'^(a|b)*c$'}"), text), "pattern");
        VERIFY_CONTAINS(problemsOf(json("{'format':'date'}"), std::string(1'000'000, '1')), "format date");
        VERIFY_CONTAINS(problemsOf(json("{'patternProperties':{'^(a|b)*$':true}}"), Json{{text, 1}}), "the limit");
    }

    void checkThrowsTheFirstProblem() {
        const PayloadSchema schema(json("{'required':['total']}"));
        QCOMPARE(errorOf<SchemaViolation>([&] { schema.check(Json::object(), "paid"); }),
                 "the payload does not fit the schema of \"paid\": /total is required");
    }
};

SIGNALBOX_TEST(PayloadSchemaTest);
#include "payload_schema_test.moc"
