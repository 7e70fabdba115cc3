#include "signalbox/oversight/importing/event_import.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/program.h"
#include "tests/support/test_main.h"

#include <QStringEncoder>

using namespace signalbox;
using namespace signalbox::test;

class TableImportTest : public QObject {
    Q_OBJECT

    std::optional<TestDatabase> m_database;
    QTemporaryDir m_folder;

    /// A line for each event, refusal and remark, or the error. Double quotes are left out of the payloads.
    QString outcomeOf(const QByteArray& content, ImportOptions options = {}, const char* name = "paid") const {
        QStringList lines;
        options.inPlaceOfStoring = [&](const ImportedEvent& event) {
            lines << QString::fromStdString(event.payload.dump()).replace('"', '`');
            return true;
        };
        options.refused = [&](const RefusedLine& refused) {
            lines << QString("%1: %2").arg(refused.line).arg(refused.reason.c_str());
        };
        const QString error = errorOf<InvalidInput>([&] {
            for (const std::string& remark :
                 importEvents(Client(*m_database), name, fileWith(content), options).remarks)
                lines << remark.c_str();
        });
        return (lines << error).join('\n').trimmed();
    }

    std::string fileWith(const QByteArray& content) const {
        return writtenFile(m_folder.filePath("file"), content).toStdString();
    }

private slots:
    void initTestCase() {
        applyText(m_database.emplace(),
                  "events:\n  paid:\n    schema:\n      definitions: {money: {type: number}}\n      properties:\n"
                  "        invoiceId: {type: string}\n        total: {$ref: '#/definitions/money'}\n        gift: "
                  "{type: boolean}\n"
                  "        tags: {type: array}\n        customer: {properties: {age: {type: [integer, 'null']}}}\n"
                  "  refunded: {schema: {properties: {total: {type: string}}}}\n");
    }
    void cleanupTestCase() { m_database.reset(); }

    void aTableAsPeopleSaveItGivesTheSameEvents_data() {
        QTest::addColumn<QByteArray>("content");
        const auto row = [](const char* name, const QByteArray& content) { QTest::newRow(name) << content; };
        row("plain", "invoiceId,total\n007,1234.50\nNO,1200\n");
        row("Excel", "\xEF\xBB\xBFinvoiceId,total\r\n007,\"1,234.50\"\r\nNO,\"1,200\"");
        row("German", "invoiceId;total\r\n007;1.234,50\r\nNO;1.200\r\n");
        row("French", "invoiceId;total\n007;1\u202F234,50\nNO;1 200\n");
        row("Swiss", "invoiceId;total\n007;1'234.50\nNO;1'200\n");
        row("bars and old line ends", "invoiceId | total\r007 | 1234.50\rNO | +1200\r");
        row("UTF-16 with tabs", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
                                    u"invoiceId\ttotal\r\n007\t1234,50\r\nNO\t1200\r\n"));
        row("title and empty rows",
            "Invoices, March;;\nExported;2027-03-31;\n;;\nInvoice ID;TOTAL;\n\n007;1234,50;\n;;\nNO;1200;\n\n");
        row("sep line", "sep=;\ninvoice_id;total\n007;1234,50\nNO;1200\n");
        row("joined", "invoiceId,total\n007,1234.50\ninvoiceId,total\nNO,1200\n");
    }
    void aTableAsPeopleSaveItGivesTheSameEvents() {
        QFETCH(QByteArray, content);
        QCOMPARE(outcomeOf(content).section("\nthe header is on line", 0, 0),
                 "{`invoiceId`:`007`,`total`:1234.50}\n{`invoiceId`:`NO`,`total`:1200}");
    }

    void eachCellHasItsFieldsType() {
        QCOMPARE(
            outcomeOf("invoiceId,gift,tags,customer.age,No.\n\"a,\"\"b\"\"\nc\",Yes,\"[1]\",040,5\" disk\nx,,,,\n"),
            "{`invoiceId`:`a,\\`b\\`\\nc`,`gift`:true,`tags`:[1],`customer`:{`age`:40},`No.`:`5\\` "
            "disk`}\n{`invoiceId`:`x`}");
        QCOMPARE(outcomeOf("a\n007\n", {}, "other"), "{`a`:`007`}\nother has no schema, so every value is text");
    }

    void whatIsAmbiguousOrWrongIsNamed_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray& content, const char* message) {
            QTest::newRow(message) << content << message;
        };
        row("invoiceId;total\na;1,234\n", "2: column 2 (total): \"1,234\" may be 1234 or 1.234");
        row("invoiceId;total\na;1,5\nb;2.5\nc;1.234\n", "4: column 2 (total): \"1.234\" may be");
        row("invoiceId,total\n\"a\nb\",1\nc,5 EUR\n", "4: column 2 (total): \"5 EUR\" is not a number");
        row("invoiceId,total\r\na,1\r\n\r\nb,1,50\r\n", "4: the row has 3 cells, and the header 2");
        row("invoiceId,total\na,1\nb", "3: the row has 1 cells");
        row("invoiceId,gift\na,perhaps\n", "\"perhaps\" is not true or false");
        row("invoiceId,total\ncaf\xE9,1\n", "2: column 1 (invoiceId): the byte 0xE9 is not UTF-8");
        row("invoiceId,total\na,1\n\"b,2\nc,3\n",
            "line 3: a quote in this row is never closed. The import is complete up to line 2");
        row("a,1\nb,2\n", "needs a header that names the event's fields, such as");
        row("invoiceId,total\nTotal,1\na,2\nTotal:,3\n",
            "`Total`,`total`:1}\n{`invoiceId`:`a`,`total`:2}\n4: the last row seems to hold the totals");
        row("total,Total\n1,2\n", "are for the same field");
        row(",total\n0,1\n", "line 1: column 1 has values and no name");
        row("PK\x03\x04", "save the sheet as CSV");
    }
    void whatIsAmbiguousOrWrongIsNamed() {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        VERIFY_CONTAINS(outcomeOf(content), message);
    }

    void anOptionDecidesWhatTheFileLeavesOpen() {
        QCOMPARE(outcomeOf("invoiceId;total\na;1,234\n", {.decimalMark = ','}), "{`invoiceId`:`a`,`total`:1.234}");
        VERIFY_CONTAINS(outcomeOf("a,b;c\nd,e;f\n", {}, "other"), "the separator may be \",\" or \";\"");
        VERIFY_CONTAINS(outcomeOf("a,b;c\nd,e;f\n", {.separator = ';'}, "other"), "{`a,b`:`d,e`,`c`:`f`}");
    }

    void theItemsOfADocumentOfAnySizeAreItsEvents() {
        const QByteArray page = "{\"note\": \"\\\"data\\\": [\", \"other\": {\"data\": [{\"no\": 1}]},\n \"data\": "
                                "[{\"n\": 1, \"data\": [2]},\n 7], \"next\": [{}]}\n";
        QCOMPARE(outcomeOf(page + page, {.items = "data"}).replace(QRegularExpression(": an event is.*"), ""),
                 "{`n`:1,`data`:[2]}\n{`n`:1,`data`:[2]}\n3\n6");
        QCOMPARE(outcomeOf(page, {.items = "other.data"}), "{`no`:1}");
        QCOMPARE(outcomeOf(page, {.items = "note"}), "the file has no list at \"note\"");
        VERIFY_CONTAINS(outcomeOf("{\"data\": [{\"n\": 1}, {\"n\": 2}]}"), "`--items data` may be meant");
        const QByteArray large = "{\"data\": [" + QByteArray("{\"n\": \"0123456789\"},").repeated(100'000) + "{}]}";
        VERIFY_CONTAINS(outcomeOf(large), "name that with `--items`");
        QCOMPARE(outcomeOf(large, {.items = "data"}).count('\n'), 100'000);
    }

    void namesAndTimesComeFromFieldsAndTheOrderIsTheFiles() {
        const std::string file = fileWith("Type,At,total\npaid,2027-03-02,5\nrefunded,2027-03-01T12:00:00+01:00,5\n,"
                                          "1800000000,6\npaid,03/04/2027,7\npaid,2027-03-02,5\n");
        const ImportReport report = importEvents(Client(*m_database), "paid", file,
                                                 {.dedupeField = "at", .nameField = "type", .timeField = "at"});
        QCOMPARE(std::tuple(report.stored, report.repeated, report.refused), std::tuple(3L, 1L, 1L));
        QCOMPARE(m_database->text("select string_agg(concat_ws(' ', name, payload -> 'total', left(metadata ->> "
                                  "'occurred_at', 13)), ', ' order by seq) from signalbox.events"),
                 "paid 5 2027-03-02T00, refunded \"5\" 2027-03-01T11, paid 6 2027-01-15T08");
    }
};

SIGNALBOX_TEST(TableImportTest);
#include "table_import_test.moc"
