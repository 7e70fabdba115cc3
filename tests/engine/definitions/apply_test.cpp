#include "tests/support/engine_helpers.h"

#include "signalbox/yaml/yaml_node.h"
#include "tests/support/random_json.h"

using namespace signalbox;
using namespace signalbox::test;

class ApplyTest : public QObject {
    Q_OBJECT

    static QString orders() {
        return DefinitionsFile::read(SIGNALBOX_SOURCE_DIR "/resources/examples/orders.yaml").bytes.c_str();
    }
    static QString linesOf(const ApplyReport& report) {
        QStringList lines;
        for (const DefinitionChange& change : report.changes)
            lines << change.line().c_str();
        return lines.join("; ");
    }
    static QString errorIn(const Database& database, const QString& yaml) {
        return errorOf<InvalidInput>([&] { applyText(database, yaml.toStdString()); });
    }

private slots:
    void aNameCannotBeGivenUpAndKept() {
        const TestDatabase database;
        applyText(database, "channels: {ops: {kind: in_app}}\nworkflows: {old: {steps: [{id: a, emit: e}]}}");
        for (const QString name : {"b", "longer"}) {
            VERIFY_CONTAINS(
                errorIn(database, "channels: {ops: {kind: in_app}, " + name + ": {kind: in_app, renamed_from: ops}}"),
                "ops is still defined");
            VERIFY_CONTAINS(errorIn(database, "workflows: {old: {steps: [{id: a, emit: e}]}, " + name +
                                                  ": {renamed_from: old, steps: [{id: a, emit: e}]}}"),
                            "old is still defined");
        }
    }

    void onlyWhatHasChangedIsStoredAgain() {
        const TestDatabase database;
        QString yaml =
            "events: {e: {schema: {properties: {a: {type: string}, b: {type: string}}}, filterable: {f: a}}}\n"
            "channels: {one: {kind: in_app}, two: {kind: in_app}}\n"
            "routes: {x: {event: e, filter: {f: [v]}, to: one}, y: {event: other, to: [one], message: m}, z: {event: "
            "more, to: two}}";
        applyText(database, yaml.toStdString());
        const std::vector<std::array<const char*, 3>> edits{
            {"[v]", "[w]", "x"},
            {"message: m", "message: n", "y"},
            {"[one]", "[one, two]", "y"},
            {"{f: a}", "{f: b}", "x"},
            {"event: more", "event: [more, most]", "z z"},
            {"to: two}", "to: two, throttle: {period: 1m}}", "z z"},
            {"one: {kind: in_app}", "one: {kind: in_app, expires: 1h}", ""}};
        for (const auto& [before, after, stored] : edits) {
            const int last = database.number("select max(id) from signalbox.event_subscriptions");
            applyText(database, yaml.replace(before, after).toStdString());
            QCOMPARE(
                database.text("select string_agg(route, ' ') from signalbox.event_subscriptions where id > $1", last),
                stored);
        }
        QCOMPARE(database.count("event_subscriptions"), 4);
        QCOMPARE(database.count("channels where settings ? 'expires'"), 1);
        Client(database).emit("e", {{"b", "w"}});
        drainWithoutSending(database);
        QCOMPARE(database.text("select string_agg(route, ' ') from signalbox.effects"), "x");
    }

    void aMistakeIsNamedWithItsLineAndChangesNothing() {
        const std::vector<std::array<const char*, 3>> mistakes{
            {"routes:", "rutes:", "unknown key \"rutes\"; did you mean \"routes\"?"},
            {"timeout: 2s", "timout: 2s", "did you mean \"timeout\"?"},
            {"kind: in_app", "kind: inapp", "did you mean \"in_app\"?"},
            {"to: [ops-inbox]", "to: [ops-inbx]", "unknown channel \"ops-inbx\"; did you mean \"ops-inbox\"?"},
            {"country: [DE", "contry: [DE",
             "\"contry\" is not a filterable field of invoice.paid; did you mean \"country\"?"},
            {"{gte: 1000}", "{gte: '1000'}", "the filter field \"total\" takes number"},
            {"{gte: 1000}", "{gteq: 1000}", "unknown key \"gteq\"; did you mean \"gte\"?"},
            {"invoiceId: [\"{{event.payload.invoiceId}}\"]", "total: [much]",
             "the filter field \"total\" takes number"},
            {"if: steps.payment", "if: steps.paymnt", "there is no earlier step \"paymnt\""},
            {"unless: steps.payment.timed_out", "unless: steps.payment.timedout", "did you mean \"timed_out\"?"},
            {"{{steps.payment.payload.total}}", "{{steps.release.id}}", "there is no earlier step \"release\""},
            {"\"{{steps.payment.payload.total}}\"", "{{steps.payment.payload.total}}", "a key must be text"},
            {"timeout: 3d", "timeout: 3 moons", "\"3 moons\" is not a duration"},
            {"id: remind", "id: payment", "the step id \"payment\" is used twice"},
            {"deliver: ops-inbox", "deliver: ops", "unknown channel"},
            {"customer.country", "customer.contry", "the filterable field \"country\" has no type"},
            {"lease: 5s", "timeout: 5s", "the key \"timeout\" is repeated: it is on line 35"},
            {"required: [invoiceId]", "requird: [invoiceId]", "6: "},
            {"{{event.payload.currency}}\"", "{{event.payload.currency\"", "the placeholder"},
            {"ops-inbox:", "'ops:inbox': {kind: in_app}\n  ops-inbox:", "\"ops:inbox\" cannot name a channel"},
        };
        const TestDatabase database;
        for (const auto& [from, to, expected] : mistakes) {
            QString yaml = orders();
            const QString error = errorIn(database, yaml.replace(yaml.indexOf(from), qsizetype(qstrlen(from)), to));
            VERIFY_CONTAINS(error, expected);
            VERIFY_CONTAINS(error,
                            QString("test.yaml:%1: ").arg(orders().left(orders().indexOf(from)).count('\n') + 1));
        }
        QCOMPARE(database.count("channels") + database.count("event_subscriptions") +
                     database.count("definition_revisions"),
                 0);
    }

    void limitsRefuseAtOnce() {
        const TestDatabase database;
        QString laughs = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
        for (int level = 1; level < 12; ++level)
            laughs += QString("a%1: &a%1 [").arg(level) + QString("*a%1, ").arg(level - 1).repeated(8) + "x]\n";
        VERIFY_CONTAINS(errorIn(database, laughs), "aliases");
        VERIFY_CONTAINS(errorIn(database, "a: " + QString("[").repeated(200) + QString("]").repeated(200)),
                        "64 levels");
        VERIFY_CONTAINS(errorIn(database, "a: &a [*a]"), "contains it");
        VERIFY_CONTAINS(errorIn(database, "# nothing\n"), "is empty");
        VERIFY_CONTAINS(errorIn(database, ","), "invalid YAML");
        VERIFY_CONTAINS(errorIn(database, "retention: '7d\n"), "never closed");
        VERIFY_CONTAINS(errorIn(database, "```yaml\nretention: 7d\n```\n"), "a fence of Markdown");
        VERIFY_CONTAINS(errorIn(database, "channels:\n  a:\n\tkind: in_app\n"),
                        "test.yaml:3: invalid YAML: the line is indented with a tab");
        VERIFY_CONTAINS(errorIn(database, "channels:\n  a:\n    kind:\u00A0webhook\n    url: x\n"),
                        "test.yaml:3: invalid YAML: a no-break space");
        VERIFY_CONTAINS(errorIn(database, "routes:\n---\nevents:\n"), "test.yaml:3: a second YAML document");
        VERIFY_CONTAINS(errorOf<TooLarge>([] { DefinitionsFile::read("/dev/zero"); }), "1 MiB");
        VERIFY_CONTAINS(errorOf<InvalidInput>([] { DefinitionsFile::read("/"); }), "directory");
    }

    void filesAsPeopleSaveThemChangeNothing() {
        const TestDatabase database;
        const QString text = orders().replace("Invoice", "Façture 請求書");
        applyText(database, text.toStdString());
        const QString windows = QString(text).replace("\n", "\r\n");
        const std::string utf16 =
            "\xff\xfe" + std::string(reinterpret_cast<const char*>(windows.utf16()), std::size_t(windows.size()) * 2);
        for (const std::string& saved :
             {"\xef\xbb\xbf" + windows.toStdString(), utf16, text.trimmed().toStdString(),
              "---\n" + text.toStdString() + "...\n", QString(text).replace("\n", "\n\n").toStdString(),
              toYaml(currentDefinitions(database).document), currentDefinitions(database).document.dump(2)})
            QCOMPARE(linesOf(applyText(database, saved)), "");
        QCOMPARE(database.count("definition_revisions"), 1);
    }

    void unquotedValuesAreTextWhereTheSchemaSaysSo() {
        const TestDatabase database;
        applyText(database, R"(
events:
  e: {schema: {properties: {code: {type: [string, null], enum: [007, 1.10, NO, True, 42]}}}, filterable: [code]}
channels: {a: &inbox {kind: in_app}, b: {<<: *inbox}}
routes: {r: {event: e, filter: {code: [007, 1.10, NO, True]}, to: [b]}}
)");
        for (const char* code : {"007", "1.10", "NO", "True", "42"})
            Client(database).emit("e", {{"code", code}});
        drainWithoutSending(database);
        QCOMPARE(database.count("effects"), 4);
    }

    void anyDocumentReadsBackFromItsExport() {
        std::mt19937 random(11);
        for (int round = 0; round < 500; ++round) {
            const Json document{{"a", randomJson(random, 4)}, {"b", randomJson(random, 2)}};
            QVERIFY2(readYaml(toYaml(document)).toJson() == document, toYaml(document).c_str());
        }
    }

    void changesAreShownAndADryRunMakesNone() {
        const TestDatabase database;
        applyText(database, "channels: {a: {kind: in_app}, b: {kind: in_app}}\nroutes: {r: {event: e, to: [a]}}");
        const std::string next =
            "channels: {c: {kind: in_app, renamed_from: a}}\nroutes: {r: {event: e, to: [c]}, s: {event: f, to: [c]}}";
        const ApplyReport preview = applyText(database, next, {.dryRun = true});
        QCOMPARE(linesOf(preview), "- channel b; ~ channel c (renamed from a); ~ route r (to); + route s");
        QCOMPARE(database.count("channels where name = 'c'"), 0);

        QCOMPARE(linesOf(applyText(database, next, {.by = "ana"})), linesOf(preview));
        QCOMPARE(linesOf(applyText(database, next)), "");
        VERIFY_CONTAINS(
            errorOf<Conflict>([&] { applyText(database, "{}", {.basedOnRevision = preview.basedOnRevision}); }),
            "ana changed the definitions");
        QCOMPARE(database.count("audit_log where action = 'apply definitions'"), 3);
        QCOMPARE(database.count("definition_revisions"), 2);
    }

    void whatLiveWorkNeedsCannotBeTakenAway() {
        const TestDatabase database;
        const QString events =
            "events: {b: {schema: {properties: {x: {type: %1}, y: {type: %1}}}, filterable: {x: %2}}}\n";
        const QString channels = "channels: {inbox: {kind: in_app}}\n";
        applyText(database, (events.arg("string", "x") + channels).toStdString() +
                                "workflows: {w: {steps: [{id: nap, sleep: 1d}, {id: s, wait_for: b, filter: {x: [v]}}, "
                                "{id: t, deliver: inbox}]}}");
        const ExecutionId id = Client(database).invoke("w");
        drainWithoutSending(database);
        VERIFY_CONTAINS(errorIn(database, channels), "\"x\" of b cannot be removed: live executions of w");
        VERIFY_CONTAINS(errorIn(database, events.arg("number", "x") + channels), "another type or path");
        VERIFY_CONTAINS(errorIn(database, events.arg("string", "y") + channels), "another type or path");
        VERIFY_CONTAINS(errorIn(database, events.arg("string", "x")), "live executions of w deliver to it");

        QueueActions(database, "ana").cancelExecutions({id});
        applyText(database, channels.toStdString() + "routes: {r: {event: e, to: inbox}}");
        Client(database).emit("e");
        drainWithoutSending(database);
        VERIFY_CONTAINS(errorIn(database, "{}"), "it has 1 pending or ambiguous effects");
    }

    void aFileLeavesWhatProgramsDefined() {
        const TestDatabase database;
        Worker worker(database, {.deliver = false});
        worker.define(
            {.name = "e", .schema = {{"properties", Json{{"x", Json{{"type", "integer"}}}}}}, .filterable = {"x"}});
        worker.define({.name = "t", .event = "e", .filter = {{"x", 1}}, .run = [](Context&) {}});
        applyText(database, "channels: {a: {kind: in_app}}\nroutes: {r: {event: e, filter: {x: [1]}, to: a}}");
        Client(database).emit("e", {{"x", 1}});
        worker.drain();
        QCOMPARE(database.count("executions") + database.count("effects"), 2);
        VERIFY_CONTAINS(errorIn(database, "events: {e: {}}"), "defined differently by a C++ program");
        VERIFY_CONTAINS(errorOf<Conflict>([&] { worker.define(EventDefinition{"e"}); }), "would break");
    }

    void doubtfulDefinitionsGetAWarning() {
        const TestDatabase database;
        const auto warnings = applyText(database, "events: {paid: {}}\nworkflows:\n  w:\n    event: payd\n    steps:\n"
                                                  "      - {id: nap, sleep: 8d}\n      - {id: s, wait_for: paid}\n")
                                  .warnings;
        QCOMPARE(warnings.size(), 1U);
        VERIFY_CONTAINS(warnings[0].c_str(),
                        "test.yaml:4: the event \"payd\" has no definition; did you mean \"paid\"?");
    }
};

SIGNALBOX_TEST(ApplyTest);
#include "apply_test.moc"
