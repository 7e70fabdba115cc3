#include "signalbox/core/text.h"
#include "signalbox/definitions/revisions.h"
#include "signalbox/events/payload_schema.h"
#include "signalbox/oversight/review/file_schema.h"
#include "signalbox/oversight/review/proposal.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/program.h"
#include "tests/support/random_json.h"

#include <QDirIterator>
#include <random>

using namespace signalbox;
using namespace signalbox::test;

namespace {

QStringList diagnosticsOf(const DefinitionsFiles& files) {
    QStringList lines;
    for (const Diagnostic& each : CheckedDefinitions(files).diagnostics())
        lines << QString("%1:%2:%3 %4%5")
                     .arg(each.file.c_str())
                     .arg(each.line)
                     .arg(each.column)
                     .arg(each.isWarning ? "warning " : "", each.text().c_str());
    return lines;
}

QString diagnosticsIn(const std::string& yaml) {
    return diagnosticsOf({DefinitionsFile{"f", yaml}}).join('\n');
}

/// Every file that is shipped, and one with what they lack.
std::vector<Json> shippedDocuments() {
    std::vector<Json> documents;
    for (QDirIterator file(SIGNALBOX_SOURCE_DIR "/resources", {"*.yaml"}, QDir::Files, QDirIterator::Subdirectories);
         file.hasNext();) {
        const CheckedDefinitions checked({DefinitionsFile::read(file.next().toStdString())});
        if (checked.isValid())
            documents.push_back(checked.document());
    }
    const CheckedDefinitions rest(
        {DefinitionsFile::read(SIGNALBOX_SOURCE_DIR "/tests/engine/definitions/data/rare_keys.yaml")});
    rest.requireValid();
    documents.push_back(rest.document());
    return documents;
}

/// Calls `visit` with the path to each map in `value`, and the document with one more key in that map.
void withStrangeKeys(const Json& value, const std::vector<std::string>& path,
                     const std::function<Json(const Json&)>& whole,
                     const std::function<void(const std::vector<std::string>&, const Json&)>& visit) {
    const auto below = [&](const std::string& key) {
        std::vector<std::string> longer = path;
        longer.push_back(key);
        return longer;
    };
    if (value.isObject()) {
        Json strange = value;
        strange.set("zzzzzz", 1);
        visit(path, whole(strange));
    }
    for (const Json::Member& member : value.members()) {
        withStrangeKeys(
            member.value, below(member.key),
            [&](const Json& inner) {
                Json changed = value;
                changed.set(member.key, inner);
                return whole(changed);
            },
            visit);
    }
    for (std::size_t index = 0; index < value.items().size(); ++index) {
        withStrangeKeys(
            value.items()[index], below("-"),
            [&](const Json& inner) {
                std::vector<Json> changed = value.items();
                changed[index] = inner;
                return whole(Json::array(changed));
            },
            visit);
    }
}

} // namespace

class DefinitionFilesTest : public QObject {
    Q_OBJECT

private slots:
    void everyMistakeIsReportedOnceAndInItsPlace() {
        const QStringList found = diagnosticsOf({DefinitionsFile{
            "f", fileContent(SIGNALBOX_SOURCE_DIR "/tests/engine/definitions/data/mistakes.yaml").toStdString()}});
        const QStringList expected{"f:3:54 unknown type \"strin\"",
                                   "f:3:72 \"minimun\" is not a keyword",
                                   "f:7:25 a channel of kind webhook has no setting \"ulr\"",
                                   "f:7:51 \"soon\" is not a duration",
                                   "f:7:66 concurrency must be",
                                   "f:9:7 unknown key \"evnt\"",
                                   "f:9:32 the filter field \"n\" takes number",
                                   "f:9:36 \"m\" is not a filterable field",
                                   "f:9:56 unknown channel \"hok\"",
                                   "f:9:62 there is no \"evnt\"",
                                   "f:15:9 a step does exactly one",
                                   "f:16:19 \"3 moons\" is not a duration",
                                   "f:17:21 unknown channel \"nowhere\"",
                                   "f:17:39 there is no earlier step \"four\""};
        QVERIFY2(found.size() == expected.size(), qPrintable(found.join('\n')));
        for (qsizetype index = 0; index < found.size(); ++index)
            VERIFY_CONTAINS(found[index], expected[index]);
    }

    void aFloodOfMistakesEnds() {
        std::string yaml = "routes:\n";
        for (int route = 0; route < 5000; ++route)
            yaml += "  r" + std::to_string(route) + ": {event: e, to: none}\n";
        const QStringList found = diagnosticsOf({DefinitionsFile{"f", yaml}});
        QCOMPARE(found.size(), 201);
        VERIFY_CONTAINS(found.last(), "stops after 200");
    }

    void filesAndFoldersAreReadAsOne() {
        const QTemporaryDir folder;
        QDir(folder.path()).mkpath("team/.old");
        writtenFile(folder.filePath("channels.yaml"), "channels:\n  inbox: {kind: in_app}\n");
        writtenFile(folder.filePath("team/routes.YML"), "routes:\r\n  all: {event: e, to: inbox}\r\n");
        writtenFile(folder.filePath("team/later.yaml"), "# routes: none yet\n");
        writtenFile(folder.filePath("team/.old/routes.yaml"), "not: used");
        writtenFile(folder.filePath("README.md"), "Not YAML.");
        const auto read = [&] {
            return readDefinitionsFiles({folder.path().toStdString(), folder.filePath("channels.yaml").toStdString()});
        };
        const TestDatabase database;
        QCOMPARE(applyFiles(database, read()).changes.size(), 2);

        writtenFile(folder.filePath("team/twice.yaml"), "\nchannels:\n  inbox: {kind: websocket}\n");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { applyFiles(database, read()); }),
                        QRegularExpression(
                            "twice.yaml:3: \"inbox\" is defined twice under channels: here and at .*channels.yaml:2"));
        writtenFile(folder.filePath("team/twice.yaml"), "");
        VERIFY_CONTAINS(diagnosticsOf(read()).join('\n'), "twice.yaml:1:1 the file is empty");
        // Its channel is then not missed as well.
        QFile::remove(folder.filePath("team/twice.yaml"));
        writtenFile(folder.filePath("channels.yaml"), "channels: {inbox: {kind: in_app}\n");
        QCOMPARE(diagnosticsOf(read()).size(), 1);
        QDir(folder.path()).mkdir("none");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { readDefinitionsFiles({folder.filePath("none").toStdString()}); }),
                        "holds no .yaml");
    }

    // The checks of filters and names are written twice.
    void whatPassesWithoutADatabaseIsWhatTheDatabaseTakes() {
        const TestDatabase database;
        QCOMPARE(CheckedDefinitions::engineEvents().keys().size(),
                 CheckedDefinitions::outsideEvents(database).keys().size());
        for (const std::string& name : CheckedDefinitions::engineEvents().keys())
            QCOMPARE(CheckedDefinitions::outsideEvents(database)[name]["fields"],
                     CheckedDefinitions::engineEvents()[name]["fields"]);

        const QStringList values{"1", "1.5", "2.0", "\"a\"", "true", "null", "[]", "[1]", "[\"a\", 1]", "{}"};
        QStringList entries = values;
        for (const char* operation : {"gt", "lte", "prefix", "not", "exists", "like"}) {
            for (const QString& value : values)
                entries << QString("{\"%1\": %2}").arg(operation, value);
        }
        int refused = 0;
        for (const char* types : {"[\"integer\"]", "[\"number\", \"null\"]", "[\"boolean\", \"string\"]"}) {
            for (const QString& entry : std::as_const(entries)) {
                const std::string filter = "{\"f\": [" + entry.toStdString() + "]}";
                const std::string yaml = std::string("events: {e: {schema: {properties: {f: {type: ") + types +
                                         "}}}, filterable: [f]}}\n" + "workflows: {w: {event: e, filter: " + filter +
                                         ", steps: [{id: a, sleep: 1s}]}}";
                bool isTaken = true;
                try {
                    database.query("select signalbox.filter_predicate('e', $1, $2)",
                                   std::string(R"({"f": {"path": ["f"], "types": )") + types + "}}", filter);
                } catch (const InvalidInput&) {
                    isTaken = false;
                    ++refused;
                }
                QVERIFY2(CheckedDefinitions({DefinitionsFile{"f", yaml}}).isValid() == isTaken, yaml.c_str());
            }
        }
        QVERIFY(refused > 50 && refused < 200);
        VERIFY_CONTAINS(diagnosticsIn("workflows: {a/b: {queue: internal, steps: [{id: a, sleep: 1s}]}}"),
                        QRegularExpression("cannot name a task.*\n.*engine's own"));
    }

    void theSchemaKnowsTheKeysThatApplyTakes() {
        const PayloadSchema schema(definitionsSchema());
        int compared = 0;
        for (const Json& document : shippedDocuments()) {
            schema.check(document, "a definitions file");
            withStrangeKeys(
                document, {}, [](const Json& whole) { return whole; },
                [&](const std::vector<std::string>& path, const Json& strange) {
                    const QString said = diagnosticsIn(toYaml(strange));
                    const auto listed =
                        QRegularExpression(
                            R"((?:unknown key|has no setting|has no key|takes no) "zzzzzz".*\(valid: (.*?)\))")
                            .match(said);
                    const QString where = QString::fromStdString(joined(path, "/")) + ": " + said;
                    QVERIFY2(schema.problems(strange).empty() || !said.isEmpty(), qPrintable(where));
                    if (!listed.hasMatch())
                        return;
                    QVERIFY2(!schema.problems(strange).empty(), qPrintable(where));
                    const std::string kind = path.size() == 2 ? document[path[0]][path[1]]["kind"].text() : "";
                    QStringList valid = listed.captured(1).split(", ");
                    if (path.size() == 2 && path[0] == "channels")
                        valid << "kind"
                              << "renamed_from";
                    valid.removeDuplicates();
                    valid.sort();
                    if (const auto known = keysAllowedAt(path, kind); !known.empty()) {
                        QCOMPARE(QString::fromStdString(joined(known)), valid.join(", "));
                        ++compared;
                    }
                });
        }
        QVERIFY(compared > 60);
    }

    void numbersAreThoseOfYaml12() {
        QCOMPARE(readYaml("[.5, +5, 0x1F, 0o17, -.5e3, 5., 007, 1.2.3, +, ., 0x, '.5']").toJson().dump(),
                 Json::parse(R"([0.5, 5, 31, 15, -0.5e3, 5, "007", "1.2.3", "+", ".", "0x", ".5"])").dump());
        const CheckedDefinitions sms({DefinitionsFile{
            "f", "channels: {sms: {kind: webhook, url: 'https://a.example', encoding: form, body: {To: +15550100}}}"}});
        QCOMPARE(sms.compilation().compiled["channels"]["sms"]["settings"]["body"]["To"], Json("+15550100"));
    }

    void filesAsPeopleWriteThem_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("channels: {a: {kind: slack, url: ${env:U}}}") << "put a value in quotes";
        QTest::newRow("channels: {a: {kind: webhook, url: https://a.example/?b=1}}") << "put a value in quotes";
        QTest::newRow("events: {e: {dedupe_window: 2s}}")
            << "warning a dedupe key is released by the daily maintenance";
        QTest::newRow("workflows: {w: {steps: [{id: a, sleep: 1h30m}, {id: b, sleep: 1w}]}}") << "";
        QTest::newRow("events: {e: {schema: {format: uri-template, minLength: 2.0, $ref: '#/definitions/a%25b', "
                      "definitions: {'a%b': {}}}}}")
            << "";
        QTest::newRow("channels: {a: {kind: slack, url: '${env:U}', body: x}}") << "\"body\" (valid: ";
        QTest::newRow(
            "{events: {invoice.paid: {}}, workflows: {w: {event: invoice.sent, steps: [{id: a, sleep: 1s}]}}}")
            << "has no definition; if the name is right";
    }

    void filesAsPeopleWriteThem() {
        QFETCH(QString, expected);
        const QString said = diagnosticsIn(QTest::currentDataTag());
        if (expected.isEmpty())
            QCOMPARE(said, "");
        else
            VERIFY_CONTAINS(said, expected);
    }

    void aPlaceholderIsHeldAgainstTheSchema() {
        const auto said = [](const std::string& others, const std::string& use) {
            return diagnosticsIn("events: {e: {schema: {properties: {total: {type: number}, lines: {items: "
                                 "{properties: {sku: {}}}}, any: {}}" +
                                 others + "}}}\n" + use);
        };
        const auto route = [](const std::string& path) {
            return "channels: {c: {kind: in_app}}\nroutes: {r: {event: e, to: c, message: '{{event.payload." + path +
                   "}}'}}";
        };
        const std::string closed = ", additionalProperties: false";
        VERIFY_CONTAINS(said("", route("totl")),
                        "warning the schema of e has no \"totl\" for \"event.payload.totl\"; did you mean \"total\"?");
        VERIFY_CONTAINS(said(closed, route("totl")), "f:3:31 the schema of e has no \"totl\"");
        VERIFY_CONTAINS(said(closed, route("lines.0.skuu")), "warning the schema of e has no \"skuu\"");
        QCOMPARE(said(closed, route("any.thing.at.all")) + said(closed, route("lines.0.sku")), "");
        VERIFY_CONTAINS(said(closed, "channels: {c: {kind: webhook, url: "
                                     "'https://a.example/{{event.payload.totl}}'}}\nroutes: {r: {event: e, to: c}}"),
                        "f:2:31 the schema of e has no \"totl\"");
        VERIFY_CONTAINS(said(closed, "workflows: {w: {steps: [{id: a, wait_for: e}, {id: b, emit: x, payload: "
                                     "'{{steps.a.payload.totl}}'}]}}"),
                        "has no \"totl\"");
    }

    void aProposalAcceptsThePayloadsThatItIsMadeFrom() {
        std::mt19937 random(16);
        for (int round = 0; round < 200; ++round) {
            std::vector<Json> payloads;
            for (int count = 0; count <= round % 12; ++count)
                payloads.push_back({{"id", count}, {"any", randomJson(random, 3)}});
            const Json proposal = proposedEvent(payloads);
            const std::string yaml = toYaml({{"events", Json{{"e", proposal}}}});
            QVERIFY2(diagnosticsIn(yaml).isEmpty(), qPrintable(diagnosticsIn(yaml) + '\n' + yaml.c_str()));
            QCOMPARE(proposal["filterable"]["id"], Json("id"));
            for (const Json& payload : payloads)
                PayloadSchema(proposal["schema"]).check(payload, "e");
        }
    }
};

SIGNALBOX_TEST(DefinitionFilesTest);
#include "definition_files_test.moc"
