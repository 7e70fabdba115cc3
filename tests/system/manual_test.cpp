#include "tests/support/receiver.h"
#include "tests/support/test_main.h"
#include "tests/system/shell.h"

#include <QTest>

using namespace signalbox;
using namespace signalbox::test;

/// Runs the examples of a page from top to bottom on a database of its own. An `sh` or `sql` block must succeed,
/// and the lines of a `text` block after it must be in its output, where … stands for anything. A `yaml` block is
/// saved under the name in its first line. A `console` block needs a machine of the reader's own, and is left out.
class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void theExamplesRun_data() {
        QTest::addColumn<QString>("page");
        QTest::addColumn<bool>("needsWorker");
        QTest::newRow("command-line") << "command-line" << false;
        QTest::newRow("sql-and-http") << "sql-and-http" << true;
        QTest::newRow("definitions") << "definitions" << false;
        QTest::newRow("changing-definitions") << "changing-definitions" << false;
        QTest::newRow("workflows") << "workflows" << false;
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
                writtenFile(folder.filePath(code.section('\n', 0, 0).mid(2)), code.toUtf8());
            } else if (language == "text") {
                for (const QString& line : code.split('\n', Qt::SkipEmptyParts)) {
                    const QString pattern = QRegularExpression::escape(line.simplified()).replace("\\…", ".*");
                    VERIFY_CONTAINS(output.simplified(), QRegularExpression(pattern));
                }
            }
            examples += language == "sh" || language == "sql" ? 1 : 0;
        }
        QVERIFY(examples >= 3);
    }

    // PackagingTest builds and runs that file.
    void theCppExampleIsTheOneThatIsBuilt() {
        const QByteArray example = fileContent(SIGNALBOX_SOURCE_DIR "/resources/examples/payment.cpp");
        QVERIFY(fileContent(SIGNALBOX_SOURCE_DIR "/docs/cpp.md").contains("```cpp\n" + example + "```"));
    }
};

SIGNALBOX_TEST(ManualTest);
#include "manual_test.moc"
