#include "tests/support/nginx.h"
#include "tests/support/receiver.h"
#include "tests/support/test_main.h"
#include "tests/system/http_client.h"
#include "tests/system/shell.h"

#include <QTest>

using namespace signalbox;
using namespace signalbox::test;

/// Runs the examples of a page from top to bottom on a database of its own. An `sh` or `sql` block must succeed,
/// and the lines of a `text` block after it must be in its output, where … stands for anything. A `yaml` block is
/// saved under the name in its first line. A `console` block needs a machine of the reader's own, and is left out.
class ManualTest : public QObject {
    Q_OBJECT

    static void runExamples(const QString& text, const Database& database, const ProgramOptions& options) {
        QString output;
        int examples = 0;
        const QRegularExpression fenced("```(\\w+)\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
        for (const auto& block : fenced.globalMatch(text)) {
            const QString language = block.captured(1);
            const QString code = block.captured(2);
            if (language == "sh") {
                output = shellOutput(code, options);
            } else if (language == "sql") {
                output = outputOf(runCtl(database, {"psql", "-X", "-v", "ON_ERROR_STOP=1"}, code.toUtf8()));
            } else if (language == "yaml") {
                writtenFile(QDir(options.folder).filePath(code.section('\n', 0, 0).mid(2)), code.toUtf8());
            } else if (language == "text") {
                for (const QString& line : code.split('\n', Qt::SkipEmptyParts)) {
                    const QString pattern = QRegularExpression::escape(line.simplified()).replace("\\…", ".*");
                    VERIFY_CONTAINS(output.simplified(), QRegularExpression(pattern));
                }
            }
            examples += language == "sh" || language == "sql" ? 1 : 0;
        }
        QVERIFY(examples > 0);
    }

private slots:
    void theExamplesRun_data() {
        QTest::addColumn<QString>("page");
        QTest::addColumn<bool>("needsWorker");
        QTest::newRow("command-line") << "command-line" << false;
        QTest::newRow("sql-and-http") << "sql-and-http" << true;
        QTest::newRow("definitions") << "definitions" << false;
        QTest::newRow("changing-definitions") << "changing-definitions" << false;
        QTest::newRow("workflows") << "workflows" << false;
        QTest::newRow("rehearsing") << "rehearsing" << false;
        QTest::newRow("importing") << "importing" << false;
        QTest::newRow("sources") << "sources" << true;
        QTest::newRow("incidents") << "incidents" << false;
        QTest::newRow("finding") << "finding" << false;
        QTest::newRow("operations") << "operations" << false;
    }

    void theExamplesRun() {
        QFETCH(QString, page);
        QFETCH(bool, needsWorker);
        const TestDatabase database;
        const QTemporaryDir folder;
        Receiver receiver;
        receiver.answerAlways(Answer::hangUp());
        ProgramOptions options = usingDatabase(database, folder.path());
        options.environment.insert({{"BILLING_URL", QString::fromStdString(receiver.url())},
                                    {"GITHUB_WEBHOOK_SECRET", "s3cret"},
                                    {"no_proxy", "*"}});
        QString text = fileContent(SIGNALBOX_SOURCE_DIR "/docs/" + page + ".md");
        std::optional<Program> worker;
        if (needsWorker) {
            worker.emplace(ctlPath, QStringList{"worker", "--listen", "127.0.0.1:0", "--open"}, options);
            text.replace("127.0.0.1:8080", worker->awaitLog("listening on http://(.*)\n"));
        }

        runExamples(text, database, options);
    }

    void theTutorialRunsBehindItsNginxConfiguration() {
        const TestDatabase database;
        const QTemporaryDir folder;
        ProgramOptions options = usingDatabase(database, folder.path());
        shellOutput("cp \"$SOURCE\"/resources/examples/node/{*.js,*.json,*.sql,*.yaml} .; ln -s '" SIGNALBOX_BIN_DIR
                    "/../npm/node_modules' .",
                    options);
        const QString port = QString::number(unusedPort());
        const QString example = SIGNALBOX_SOURCE_DIR "/resources/examples/node/";
        const Nginx nginx(QString(fileContent(example + "nginx.conf"))
                              .replace(":3000", ':' + port)
                              .replace(":8080", ':' + QString::number(unusedPort())));
        options.environment.insert({{"DATABASE_URL", QString::fromStdString(database.url())},
                                    {"PORT", port},
                                    {"no_proxy", "*"},
                                    {"SHOP_URL", "http://127.0.0.1:" + QString::number(nginx.port())},
                                    {"SHOP_SECRET", "whsec_" + QByteArray(24, 's').toBase64()}});
        Program shop("node", {"service.js"}, options);
        shop.awaitLog("listening");

        QString text = fileContent(SIGNALBOX_SOURCE_DIR "/docs/tutorial.md");
        const QString files = fileContent(example + "service.js") + fileContent(example + "signalbox.yaml") +
                              fileContent(example + "nginx.conf");
        const QRegularExpression quoted("```(?:js|yaml|nginx)\n(.*?)```",
                                        QRegularExpression::DotMatchesEverythingOption);
        for (const auto& block : quoted.globalMatch(text))
            VERIFY_CONTAINS(files, block.captured(1));
        runExamples(text.remove(quoted), database, options);
        QCOMPARE(database.text("select payload ->> 'warehouse' from signalbox.events where name = 'order.confirmed'"),
                 "central");

        // An order that rolls back emits nothing, a repeat does nothing, and a request without a signature is refused.
        QCOMPARE(httpPost(nginx.port(), "/orders", R"({"order": "o-2"})").status, 500);
        shellOutput("signalboxctl redeliver --channel receipts --yes --note again; signalboxctl worker --drain",
                    options);
        QCOMPARE(httpPost(nginx.port(), "/hooks/receipts", '"' + QByteArray(1'500'000, 'x') + '"').status, 401);
        QCOMPARE(database.count("events"), 2);
        QCOMPARE(database.count("attempts where code = 200"), 3);
        QCOMPARE(database.number("select receipts from orders"), 1);

        VERIFY_CONTAINS(
            shellOutput(
                "sed -i s/total/amount/g signalbox.yaml; signalboxctl apply signalbox.yaml\n"
                "signalboxctl export --as asyncapi | node make-types.js > events.d.ts\n"
                "! npx tsc --noEmit --allowJs --strict --skipLibCheck --module nodenext --target es2022 service.js",
                options),
            "'total' does not exist");
    }

    void theAsyncApiOfEveryExampleIsAcceptedByThatProjectsParser() {
        const QTemporaryDir folder;
        writtenFile(
            folder.filePath("odd.yaml"),
            "events:\n  'né à/x': {schema: {$schema: 'http://json-schema.org/draft-07/schema#', definitions: {n: "
            "{type: [number, 'null']}},"
            " properties: {n: {$ref: '#/definitions/n'}}}}\n  a.b: {}\n  a_b: {}\n"
            "channels: {hook: {kind: webhook, url: 'https://a.example/Marker', body: {all: '{{data}}', n: 1}}}\n"
            "routes: {all: {event: '*', to: hook, digest: {window: 1m}}}\n");
        for (const char* files :
             {"odd.yaml", "$SOURCE/resources/examples/billing", "$SOURCE/resources/examples/orders.yaml",
              "$SOURCE/resources/examples/fulfilment.yaml", "$SOURCE/resources/recipes/alertmanager.yaml"}) {
            const TestDatabase database;
            const QString types =
                shellOutput("ln -sfn '" SIGNALBOX_BIN_DIR
                            "/../npm/node_modules' .; cp \"$SOURCE/resources/examples/node/make-types.js\" types.mjs\n"
                            "signalboxctl apply \"" +
                                QString(files) +
                                "\" >&2; signalboxctl export --as asyncapi > api.json; ! grep Marker api.json || exit "
                                "1; < api.json node types.mjs",
                            usingDatabase(database, folder.path()));
            VERIFY_CONTAINS(types, "Request {");
        }
    }

    // PackagingTest builds and runs that file.
    void theCppExampleIsTheOneThatIsBuilt() {
        const QByteArray example = fileContent(SIGNALBOX_SOURCE_DIR "/resources/examples/payment.cpp");
        QVERIFY(fileContent(SIGNALBOX_SOURCE_DIR "/docs/cpp.md").contains("```cpp\n" + example + "```"));
    }
};

SIGNALBOX_TEST(ManualTest);
#include "manual_test.moc"
