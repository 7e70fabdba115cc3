#include "signalbox/oversight/reconciling/reconciliation.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/program.h"
#include "tests/support/test_main.h"

#include <QStringEncoder>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class ReconcileTest : public QObject {
    Q_OBJECT

    std::unique_ptr<DeliveryRig> m_rig;
    std::unique_ptr<Receiver> m_receiver;
    /// Of hook: 0 to 3 are ambiguous, 4 is failed, 5 and 6 are delivered. They were sent a minute apart.
    std::vector<std::string> m_keys;
    Timestamp m_start;
    QTemporaryDir m_folder;

    QString id(std::size_t index) const { return m_rig->text("select signalbox.delivery_id($1)", m_keys.at(index)); }
    QString statuses() const {
        return m_rig->text("select string_agg(status, ' ' order by id) from signalbox.effects");
    }
    LogPeriod minutes(int first, int last) const {
        return {m_start + std::chrono::minutes(first), m_start + std::chrono::minutes(last) + 1s};
    }

    std::shared_ptr<const LogSearch> search(const QByteArray& log, LogSearch::Request request = {}) const {
        request.channel = "hook";
        request.logs.push_back({writtenFile(m_folder.filePath("access.log"), log).toStdString()});
        LibpqReader reader(*m_rig);
        Progress progress;
        return LogSearch::run(reader, request, progress);
    }

    /// "found 0 1, missing 2 3".
    QString groupsOf(const Reconciliation& plan) const {
        QStringList groups;
        for (const auto& [group, members] : plan.groups()) {
            QString text = qt(nameOf(group));
            for (const Candidate* member : members)
                text += ' ' + QString::number(std::ranges::find(m_keys, member->effectKey) - m_keys.begin());
            if (!members.empty())
                groups.append(text);
        }
        return groups.join(", ");
    }

    Report carryOut(const Reconciliation& plan) const {
        Progress progress;
        return plan.carryOut({*m_rig, "ana"}, "by the log", progress);
    }

    void send(const Answer& answer, const std::string& payload) {
        m_receiver->answerNext(answer);
        m_keys.push_back(m_rig->queue("hook", payload));
        m_rig->deliver();
        m_rig->advanceClock(1min);
    }

private slots:
    void init() {
        m_rig = std::make_unique<DeliveryRig>();
        m_receiver = std::make_unique<Receiver>();
        m_keys.clear();
        m_rig->addWebhook("hook", m_receiver->url(), {{"pause_after", 0}});
        m_rig->advanceClock({});
        m_start = m_rig->query("select signalbox.now()").value().timestamp();
        send(Answer::hangUp(), R"({"invoice": "inv-1", "to": {"name": "Jürgen Groß"}, "batch": "b-1"})");
        send(Answer::hangUp(), R"({"invoice": "inv-2", "to": {"name": "ana@example.org"}, "batch": "b-1"})");
        send(Answer::hangUp(), R"({"invoice": "inv-3", "to": {"name": "Jürgen"}, "batch": "b-2"})");
        send(Answer::hangUp(), R"({"invoice": 47110815})");
        for (const int status : {400, 200, 200})
            send({status}, "{}");
    }

    void logsComeAsPeopleHaveThem_data() {
        QTest::addColumn<QString>("form");
        QTest::addColumn<QString>("saved");
        QTest::newRow("access log") << "1.2.3.4 - - [01/Mar/2026] \"POST /h\" 200 \"ID\"\n"
                                    << "";
        QTest::newRow("JSON Lines") << "{\"headers\":{\"webhook-id\":\"ID\"},\"body\":\"{\\\"a\\\":1}\"}\n"
                                    << "";
        QTest::newRow("one JSON line") << "{\"id\":\"ID\"},"
                                       << "";
        QTest::newRow("one long line") << "{\"id\":\"ID\"}," + QString("\"x\",").repeated(400'000) << "";
        QTest::newRow("CSV from Excel") << "01.03.2026;ID;ok\r\n"
                                        << "UTF-16";
        QTest::newRow("old Mac") << "ID\r"
                                 << "";
        QTest::newRow("Latin-1") << "Jürgen ID\n"
                                 << "ISO-8859-1";
        QTest::newRow("mail log") << "postfix/cleanup[7]: 4F2: message-id=<ID@signalbox.invalid>\n"
                                  << "";
        QTest::newRow("colours") << "\x1b[32mID\x1b[0m\n"
                                 << "";
        QTest::newRow("upper case") << "got ID\n"
                                    << "upper";
        QTest::newRow("rotated") << "got ID\n"
                                 << "gzip";
        QTest::newRow("effect keys") << "key=KEY:200\n"
                                     << "";
        QTest::newRow("keys in a URL") << "GET /seen?key=KEY&x=1\n"
                                       << "percent";
    }
    void logsComeAsPeopleHaveThem() {
        QFETCH(QString, form);
        QFETCH(QString, saved);
        QString log;
        for (const std::size_t index : {2, 0})
            log += QString(form)
                       .replace("KEY", qt(m_keys[index]).replace(":", saved == "percent" ? "%3A" : ":"))
                       .replace("ID", id(index));
        QByteArray bytes = (saved == "upper" ? log.toUpper() : log).toUtf8();
        if (saved.contains('-'))
            bytes = QStringEncoder(qPrintable(saved), QStringEncoder::Flag::WriteBom)(log);
        if (saved == "gzip") {
            runProgram("gzip", {"-f", writtenFile(m_folder.filePath("old.log"), bytes)});
            bytes = fileContent(m_folder.filePath("old.log.gz"));
            VERIFY_CONTAINS(errorOf<InvalidInput>([&] { search(bytes.chopped(12)); }), "unexpected end of file");
        }
        const Reconciliation plan(search(bytes), {}, {});
        QCOMPARE(groupsOf(plan), "found 0 2, missing 1 3");
        QCOMPARE(carryOut(plan).changed, 2);
        QCOMPARE(statuses(), "delivered ambiguous delivered ambiguous failed delivered delivered");
        QCOMPARE(m_rig->count("decisions where detail ilike '%' || split_part(effect_key, ':', 1) || '%'"), 2);
    }

    void aLinesStatusSaysWhetherItArrived_data() {
        QTest::addColumn<QString>("head");
        QTest::addColumn<QString>("form");
        const auto row = [](const char* name, const char* head, const char* form) {
            QTest::newRow(name) << head << form;
        };
        row("combined", "",
            "1.2.3.4 - - [01/Mar/2026:09:00:00 +0000] \"POST /h?status=200 HTTP/1.1\" CODE 404 \"-\" ID\n");
        row("a bare access log", "", "POST /hook CODE ID\n");
        row("in colours", "", "POST /hook \x1b[31mCODE\x1b[0m 3 ms ID\n");
        row("HAProxy", "", "haproxy[1]: 10.0.0.1:3 web app/a 0/0/1/2/3 CODE 404 - - ---- {ID} \"POST /h HTTP/1.1\"\n");
        row("Docker's wrapping", "", "{\"log\":\"\\\"POST /h HTTP/1.1\\\" CODE 2 ID\\n\",\"stream\":\"stdout\"}\n");
        row("JSON Lines", "", "{\"body\": {\"status\": 404}, \"id\": \"ID\", \"status\": CODE}\n");
        row("JSON with text", "", "{\"id\": \"ID\", \"statusCode\": \"CODE\"}\n");
        row("nested JSON", "",
            "app | {\"status\": \"info\", \"req\": {\"id\": \"ID\"}, \"http\": {\"response\": {\"status_code\": "
            "CODE}}}\n");
        row("logfmt", "", "at=info path=\"/h?status=200\" id=ID status=CODE bytes=404\n");
        row("CSV", "Requests\r\n\r\nid,note,Status Code,bytes\r\n", "ID,\"a, \"\"b\"\"\",CODE,404\r\n");
        row("semicolons", "\xEF\xBB\xBFZeit;Status;Id\n", "01.03.2026 09:00:00;CODE;ID\n");
        row("tabs", "status\tid\n", "CODE\tID\n");
        row("psql", " id | http_status \n----+----\n", " ID |  CODE\n");
        row("IIS", "#Software: IIS\n#Fields: date cs(webhook-id) sc-status sc-substatus\n", "2026-03-01 ID CODE 0\n");
    }
    void aLinesStatusSaysWhetherItArrived() {
        QFETCH(QString, head);
        QFETCH(QString, form);
        QString log = head;
        for (const auto& [index, code] :
             {std::pair{0, "502"}, {1, "500"}, {1, "204"}, {2, "499"}, {4, "400"}, {5, "200"}})
            log += QString(form).replace("CODE", code).replace("ID", id(index));
        const Reconciliation plan(search(log.toUtf8()), minutes(0, 5), Resolution::Resend);
        QCOMPARE(groupsOf(plan), "found 1, logged_as_failed 0, missing 3, undecided 2");
        carryOut(plan);
        QCOMPARE(statuses(), "pending delivered ambiguous pending failed delivered delivered");
        VERIFY_CONTAINS(traceText(*m_rig, EffectFilter{.key = m_keys[0]}), "logged only as failed");
    }

    void aStatusOnALineOfItsOwnLeavesItsRequestUndecided() {
        const QString log = "[\n  {\n    \"id\": \"" + id(0) + "\",\n    \"status\": 502\n  }\n]\n";
        const Reconciliation plan(search(log.toUtf8()), {}, {});
        QCOMPARE(groupsOf(plan), "missing 1 2 3, undecided 0");
        VERIFY_CONTAINS(qt(plan.preview().remarks.at(0)), "Give each request one line");
    }

    void aMailsFateIsOnOtherLinesOfAPostfixLog() {
        QString log;
        for (const int index : {0, 1, 2, 3})
            log += QString("Mar  1 09:00:00 mx postfix/cleanup[7]: 4F%1: message-id=<%2@signalbox.invalid>\n")
                       .arg(index)
                       .arg(id(index));
        log += "Mar  1 09:00:01 mx postfix/smtp[8]: 4F0: to=<a@example.org>, dsn=4.4.1, status=deferred (timed out)\n"
               "Mar  1 09:00:01 mx postfix/smtp[8]: 4F1: to=<a@example.org>, dsn=5.1.1, status=bounced (unknown)\n"
               "Mar  1 09:00:01 mx postfix/smtp[8]: 4F2: to=<a@example.org>, dsn=4.4.1, status=deferred (timed out)\n"
               "Mar  1 09:00:01 mx postfix/cleanup[7]: 4F3: milter-reject: END-OF-MESSAGE from a[1.2.3.4]: 5.7.1 Spam\n"
               "Mar  1 09:00:01 mx postfix/qmgr[6]: 4F1: removed\n"
               "Mar  1 09:05:00 mx postfix/smtp[8]: 4F1: to=<other@example.org>, dsn=2.0.0, status=sent (250 ok)\n"
               "Mar  1 09:05:01 mx postfix/smtp[8]: 4F0: to=<a@example.org>, dsn=2.0.0, status=sent (250 ok)\n";
        QCOMPARE(groupsOf({search(log.toUtf8()), {}, {}}), "found 0, logged_as_failed 1 3, undecided 2");
        QCOMPARE(groupsOf({search(log.toUtf8(), {.only = "status=sent"}), {}, {}}),
                 "found 0, logged_as_failed 1 3, undecided 2");
    }

    void aLineWithoutAStatusIsNoProofAgainstAnErrorReply() {
        send({502}, "{}");
        const QByteArray log = ("got " + id(0) + "\ngot " + id(7) + "\n").toUtf8();
        QCOMPARE(groupsOf({search(log), {}, {}}), "found 0, missing 1 2 3, undecided 7");
        QCOMPARE(groupsOf({search(log, {.only = "got"}), {}, {}}), "found 0 7, missing 1 2 3");

        const QString several =
            "[{\"id\": \"" + id(0) + "\", \"status\": 200}, {\"id\": \"" + id(1) + "\", \"status\": 500}]";
        QCOMPARE(groupsOf({search(several.toUtf8()), {}, {}}), "missing 2 3 7, undecided 0 1");
    }

    void onlyMakesNoSuccessOfAFailureAndNoFailureOfASuccess() {
        const QString log = "POST /a 502 " + id(0) + "\nPOST /a 200 " + id(1) + "\nPOST /b 201 " + id(2);
        QCOMPARE(groupsOf({search(log.toUtf8(), {.only = "/a"}), {}, {}}),
                 "found 1, logged_as_failed 0, missing 3, undecided 2");
    }

    void aChannelsOwnStatusCodesHoldInItsLog() {
        m_rig->addWebhook("hook", m_receiver->url(), {{"status_codes", Json{{"409", "delivered"}}}});
        QCOMPARE(groupsOf({search(("POST /h 409 " + id(0)).toUtf8()), {}, {}}), "found 0, missing 1 2 3");
    }

    void theTimeThatTheWholeLogCoversIsOffered_data() {
        QTest::addColumn<QString>("format");
        QTest::newRow("combined") << "'1.2.3.4 - - ['dd/MMM/yyyy:HH:mm:ss' +0200]'";
        QTest::newRow("ISO") << "'{\"time\": \"'yyyy-MM-ddTHH:mm:ss.zzz'+02:00\"'";
        QTest::newRow("no zone") << "yyyy/MM/dd HH:mm:ss";
        QTest::newRow("syslog") << "MMM d HH:mm:ss' host'";
        QTest::newRow("a spreadsheet") << "dd.MM.yyyy HH:mm:ss';'";
    }
    void theTimeThatTheWholeLogCoversIsOffered() {
        QFETCH(QString, format);
        const auto line = [&](int minute, const QString& text) {
            const auto at = std::chrono::floor<Duration>(m_start + std::chrono::minutes(minute)).time_since_epoch();
            return QDateTime::fromMSecsSinceEpoch(at.count(), Qt::OffsetFromUTC, 7200).toString(format) + ' ' + text +
                   '\n';
        };
        const auto found = search((line(-10, "other") + line(1, id(1)) + line(2, id(2)) + line(20, "other")).toUtf8());
        const LogPeriod covered = found->periodCovered().value();
        QVERIFY(covered.since >= m_start - 10min && covered.since < m_start - 10min + 3s);
        QVERIFY(covered.until <= m_start + 20min + 1s && covered.until > m_start + 20min - 3s);
    }

    void theGroupsAndTheEvidence() {
        const QString log = QStringList{id(0) + ' ' + qt(m_keys[0]), id(4), id(5), "", id(5), id(1), id(1)}.join('\n');
        const auto found = search(log.toUtf8());
        const Reconciliation plan(found, minutes(0, 6), Resolution::Resend);
        QCOMPARE(groupsOf(plan), "found 0 1, missing 2 3, repeated 5 1, failed_but_found 4, delivered_but_missing 6");
        VERIFY_CONTAINS(qt(plan.preview().remarks.at(0)), "may lack others");
        QCOMPARE(statuses(), "ambiguous ambiguous ambiguous ambiguous failed delivered delivered");

        QCOMPARE(carryOut(plan).summary.c_str(),
                 "Settled 4 deliveries by the log. Marked delivered: 2. Queued to be sent again: 2.");
        QCOMPARE(statuses(), "delivered delivered pending pending failed delivered delivered");
        const QString evidence = "Evidence from access.log: line 1: " + id(0);
        VERIFY_CONTAINS(traceText(*m_rig, EffectFilter{.key = m_keys[0]}), evidence);
        VERIFY_CONTAINS(traceText(*m_rig, EventFilter{.event = EventId(m_keys[0].substr(0, 36))}), evidence);
        VERIFY_CONTAINS(traceText(*m_rig, EffectFilter{.key = m_keys[2]}), "not in the log, which covers 20");
        VERIFY_CONTAINS(traceText(*m_rig, AuditFilter{.text = "line 1"}), "| line 1: " + id(0));
    }

    void onlyWhatWasSentInsideThePeriodIsMissing() {
        const auto found = search(id(0).toUtf8());
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { Reconciliation(found, {}, Resolution::Resend); }),
                        "its start and its end");
        const Reconciliation plan(found, minutes(1, 2), Resolution::Discard);
        QCOMPARE(groupsOf(plan), "found 0, missing 1 2, undecided 3");

        // Meanwhile a colleague sends one again, and it is ambiguous once more: later than the log.
        m_rig->actions("bo").resolve({m_keys[2]}, Resolution::Resend, "n");
        m_receiver->answerNext({500});
        m_rig->deliver();
        m_rig->actions("bo").discard({m_keys[0]}, "n");
        const Report report = carryOut(plan);
        QCOMPARE(statuses(), "discarded discarded ambiguous ambiguous failed delivered delivered");
        VERIFY_CONTAINS(qt(joined(report.remarks)), "Already discarded by bo");
        VERIFY_CONTAINS(qt(joined(report.remarks)), "sent outside the time");
    }

    void aLogWithoutADeliveryIdNeverLeadsToAResend() {
        m_rig->addWebhook("hook-2", m_receiver->url());
        const QString origin = qt(m_keys[0]).left(36);
        const QString others = m_rig->text("select signalbox.delivery_id($1)", m_keys[0] + "-2");
        for (const QString& log :
             {QString(), QString("POST /hook 200\n"), origin, others, origin + ":hook-2", origin + ":hook:w/step",
              origin + ":hook.eu", QString::fromLatin1("PK\3\4\0\0\xff", 7)}) {
            const Reconciliation plan(search(log.toUtf8()), minutes(0, 6), Resolution::Resend);
            QVERIFY2(!plan.isUsable() && plan.size() == 0, qPrintable(log));
            VERIFY_CONTAINS(qt(plan.preview().summary), "no delivery id");
        }
        const Reconciliation narrowed(search(id(0).toUtf8(), {.only = "status=sent"}), minutes(0, 6),
                                      Resolution::Resend);
        QCOMPARE(narrowed.size(), 0);
        VERIFY_CONTAINS(qt(narrowed.preview().summary), "No line of the log contains \"status=sent\"");
        // One that has only delivered ones is the right log.
        QCOMPARE(Reconciliation(search(id(5).toUtf8()), minutes(0, 6), Resolution::Resend).size(), 4);
    }

    void aRequestThatFailedOrAnIdThatIsCutShortIsNoProof() {
        const QString log = id(0) + " 200\n" + id(1) + " 500\n" + id(2).left(48) + "… 200\n";
        QCOMPARE(groupsOf({search(log.toUtf8(), {.only = " 200"}), {}, {}}), "found 0, missing 1 3, undecided 2");
        const QString oneLine = id(0) + " 200, " + id(1) + " 500";
        VERIFY_CONTAINS(qt(search(oneLine.toUtf8(), {.only = " 200"})->remarks.at(0)), "One line names 2 deliveries");
    }

    void valuesAreFoundAsWholeWords_data() {
        QTest::addColumn<QString>("by");
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("groups");
        QTest::newRow("longer ones") << "invoice"
                                     << "inv-10,xinv-2,inv-2-b,inv-3.\n147110815 1.47110815"
                                     << "found 2, missing 0 1 3";
        QTest::newRow("punctuation") << "invoice"
                                     << "GET /a/inv-1?n=47110815&x „inv-2“"
                                     << "found 0 1 3, missing 2";
        QTest::newRow("nginx") << "invoice"
                               << R"({\x22invoice\x22:\x22inv-2\x22})"
                               << "found 1, missing 0 2 3";
        QTest::newRow("escapes") << "to.name"
                                 << "\"J\\u00fcrgen Gro\\u00df\"\nto=ana%40example.org"
                                 << "found 0 1 2, undecided 3";
        QTest::newRow("another address") << "to.name"
                                         << "diana@example.org d.ana@example.org Jürgen"
                                         << "found 2, missing 0 1, undecided 3";
        QTest::newRow("a shared value") << "batch"
                                        << "b-1"
                                        << "missing 2, undecided 0 1 3";
    }
    void valuesAreFoundAsWholeWords() {
        QFETCH(QString, by);
        QFETCH(QString, log);
        QFETCH(QString, groups);
        QCOMPARE(groupsOf({search(log.toUtf8(), {.by = by.toStdString()}), {}, {}}), groups);
    }

    void mistakesAreNamedAndAStoppedSearchGivesNothing() {
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { search("x", {.by = "payload.invoice"}); }),
                        "begins inside the payload");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { search("x", {.logs = {{"/no/such.log"}}}); }), "No such file");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { search("x", {.logs = {{"/"}}}); }), "Is a directory");

        const QString path = writtenFile(m_folder.filePath("long.log"), (id(0) + '\n').toUtf8().repeated(20'000));
        Progress progress;
        std::int64_t lines = 0;
        QVERIFY(!forEachLogLine({{path.toStdString()}}, progress,
                                [&](const LogLine&) { ++lines, progress.requestStop(); }));
        QVERIFY(lines < 20'000);
        LibpqReader reader(*m_rig);
        QVERIFY(!LogSearch::run(reader, {"hook", {{path.toStdString()}}}, progress));
    }
};

SIGNALBOX_TEST(ReconcileTest);
#include "reconcile_test.moc"
