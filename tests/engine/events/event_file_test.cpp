#include "signalbox/core/errors.h"
#include "signalbox/core/text_decoding.h"
#include "signalbox/oversight/importing/event_file_reader.h"
#include "signalbox/oversight/importing/event_import.h"
#include "tests/support/program.h"
#include "tests/support/test_database.h"
#include "tests/support/test_main.h"

#include <QTest>

#include <random>

#include <QStringEncoder>

using namespace signalbox;
using namespace signalbox::test;

class EventFileTest : public QObject {
    Q_OBJECT

    std::mt19937 m_random;
    QTemporaryDir m_folder;

    std::size_t below(std::size_t limit) { return m_random() % limit; }

    std::vector<FileRecord> recordsOf(const std::string& bytes, std::size_t largestPiece = 7) {
        std::size_t offset = 0;
        TextDecoder decoder;
        EventFileReader reader([&, hasEnded = false]() mutable {
            std::string text;
            while (text.empty() && !hasEnded) {
                const std::string piece = bytes.substr(offset, 1 + below(largestPiece));
                offset += piece.size();
                hasEnded = piece.empty();
                decoder.decode(piece, text);
            }
            return text;
        });
        std::vector<FileRecord> records;
        while (auto record = reader.next())
            records.push_back(std::move(*record));
        return records;
    }

    Json randomValue(int depth) {
        static const std::vector<Json> leaves{"NO",   "007",  "é日本😀", "}{\"[,\\",
                                              "a\nb", Json(), true,     Json::number("1.10")};
        const std::size_t kind = depth == 0 ? 0 : below(4);
        if (kind < 2)
            return leaves[below(leaves.size())];
        Json value = kind == 2 ? Json::array() : Json::object();
        for (std::size_t count = below(3); count > 0; --count)
            kind == 2 ? value.push(randomValue(depth - 1))
                      : void(value.set("k" + std::to_string(count), randomValue(depth - 1)));
        return value;
    }

    std::vector<Json> randomEvents() {
        std::vector<Json> events;
        for (std::size_t n = 2 + below(5); n > 0; --n)
            events.push_back(
                {{"n", n}, {"v", randomValue(3)}, {"inner", Json::array(std::vector<Json>(2, Json{{"a", 1}}))}});
        return events;
    }

    std::string inRandomEncoding(const std::string& text) {
        const std::array encodings{QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE};
        const std::size_t choice = below(4);
        QStringEncoder encoder(encodings[choice % 3],
                               choice < 3 ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
        return QByteArray(encoder(QString::fromStdString(text).replace('\n', below(2) ? "\r\n" : "\n"))).toStdString();
    }

    std::filesystem::path fileWith(const QByteArray& content) const {
        return writtenFile(m_folder.filePath("events.jsonl"), content).toStdString();
    }

private slots:
    void init() { m_random.seed(5); }

    void everyLayoutAndEncodingGivesTheSameEvents() {
        for (int round = 0; round < 400; ++round) {
            const std::vector<Json> events = randomEvents();
            const int indent = static_cast<int>(below(3)) * 2;
            std::string text = Json::array(events).dump(indent);
            if (below(3) != 0) {
                text.clear();
                for (const Json& event : events)
                    text += event.dump(indent) + std::array{"\n", "\n\n", " \t\n", "", ",\n"}[below(5)];
            }
            const std::string bytes = inRandomEncoding(text);
            QCOMPARE(QString::fromStdString(decodeText(bytes)).remove('\r').toStdString(), text);
            std::vector<Json> read;
            for (const FileRecord& record : recordsOf(bytes)) {
                QVERIFY2(record.problem.empty(), (record.problem + " in " + text).c_str());
                read.push_back(record.payload);
            }
            QVERIFY2(read == events, text.c_str());
        }
    }

    void aLineThatIsCutAnywhereCostsOnlyItself() {
        for (int round = 0; round < 1500; ++round) {
            const std::vector<Json> events = randomEvents();
            const std::size_t victim = below(events.size());
            std::string text;
            for (std::size_t index = 0; index < events.size(); ++index) {
                const std::string line = events[index].dump();
                text += (index == victim ? line.substr(0, 1 + below(line.size() - 1)) : line) + '\n';
            }
            const std::vector<FileRecord> records = recordsOf(text);
            QVERIFY2(records.size() == events.size(), text.c_str());
            for (std::size_t index = 0; index < events.size(); ++index) {
                QCOMPARE(records[index].line, static_cast<std::int64_t>(index + 1));
                QVERIFY2(index == victim ? !records[index].problem.empty() : records[index].payload == events[index],
                         text.c_str());
            }
        }
    }

    void aDamagedPrettyObjectYieldsNoInnerOne() {
        for (int round = 0; round < 1500; ++round) {
            const std::vector<Json> events = randomEvents();
            const std::size_t victim = below(events.size());
            std::string text;
            for (std::size_t index = 0; index < events.size(); ++index) {
                std::string object = events[index].dump(2);
                if (index == victim)
                    object.erase(object.find_first_of("{}[]\",:", below(object.size())), 1);
                text += object + '\n';
            }
            std::size_t intact = 0;
            for (const FileRecord& record : recordsOf(text)) {
                QVERIFY2(!record.problem.empty() || record.payload.find("n"), text.c_str());
                intact += record.problem.empty() ? std::count(events.begin(), events.end(), record.payload) : 0;
            }
            QVERIFY2(intact >= events.size() - 1, text.c_str());
        }
    }

    void noiseEndsAndYieldsOnlyObjects() {
        const std::string alphabet = "{{}}[]\"\\,: \n\n\r1a\xC3\xEF\xBB\xBF";
        for (int round = 0; round < 5000; ++round) {
            std::string noise = " ";
            for (std::size_t length = below(40); length > 0; --length)
                noise += alphabet[below(alphabet.size())];
            for (const FileRecord& record : recordsOf(noise))
                QVERIFY(record.problem.empty() == record.payload.isObject());
        }
    }

    void whatIsNotTextNamesItsLine() {
        using namespace std::string_literals;
        VERIFY_CONTAINS(errorOf<InvalidInput>([] { decodeText("a\r\nb\ncaf\xE9"); }),
                        "line 3: the byte 0xE9 is not UTF-8");
        VERIFY_CONTAINS(errorOf<InvalidInput>([] { decodeText("\xFF\xFE\n\0\x00\xD8"s); }), "line 2");
        VERIFY_CONTAINS(errorOf<InvalidInput>([] { decodeText("{\0}\0"s); }), "UTF-16 without a byte order mark");
        QCOMPARE(decodeText("\xFF\xFE\0\0a\0\0\0"s), "a");
        VERIFY_CONTAINS(errorOf<InvalidInput>([] { decodeText("a: b\n\0"s); }), "line 2: the text contains a NUL");
    }

    void anArrayThatIsCutShortSaysSo() {
        const auto records = recordsOf("[{\"a\":1}, 7,\n{\"a\":2},");
        QCOMPARE(records.size(), 4U);
        VERIFY_CONTAINS(QString::fromStdString(records[1].problem), "is a JSON object");
        QCOMPARE(records[2].payload.dump(), R"({"a":2})");
        VERIFY_CONTAINS(QString::fromStdString(records[3].problem), "not closed");
    }

    void eachBadLineIsNamedAndTheRestGoesIn() {
        const TestDatabase database;
        database.query("insert into signalbox.event_definitions (name, origin, schema) values ('a', 'code', $1)",
                       R"({"properties": {"total": {"type": "number"}}})");
        const QList<QPair<QByteArray, QString>> bad{
            {R"({"k":{"id":"x"},"total":"5"})", "/total must be of type number"},
            {R"({"k":{}})", "\"k.id\" is missing"},
            {R"({"k":{"id":null}})", "a string or a number"},
            {"{\"k\":{\"id\":\"" + QByteArray(70'000, 'k') + "\"}}", "64 KiB"},
            {"{\"k\":\"caf\xE9\"}", "not UTF-8"},
            {R"({"k":"\u0000"})", "NUL"},
            {R"({"k":{"id":"y"}}, "b": 2})", "invalid JSON"},
            {"{\"k\":\"" + QByteArray(1 << 20, 'a') + "\"}", "1 MiB"},
            {R"({"k":)" + QByteArray(100'000, '['), "64 levels"},
            {"id,total", "invalid JSON"}};
        QByteArray content;
        for (int index = 0; index < bad.size(); ++index)
            content += R"({"k":{"id":)" + QByteArray::number(index) + "}}\n" + bad[index].first + '\n';

        std::vector<RefusedLine> refused;
        const ImportOptions options{.dedupeField = "k.id",
                                    .refused = [&](const RefusedLine& line) { refused.push_back(line); }};
        QCOMPARE(importEvents(Client(database), "a", fileWith(content), options).stored, bad.size());
        QCOMPARE(std::ssize(refused), bad.size());
        for (int index = 0; index < bad.size(); ++index) {
            QCOMPARE(refused[index].line, 2 * index + 2);
            VERIFY_CONTAINS(QString::fromStdString(refused[index].reason), bad[index].second);
        }
        const ImportReport again = importEvents(Client(database), "a", fileWith(content), options);
        QCOMPARE(again.repeated, bad.size());
        QCOMPARE(database.count("events"), bad.size());
    }

    void progressCanStopIt() {
        const TestDatabase database;
        const ImportReport report =
            importEvents(Client(database), "a", fileWith(QByteArray("{}\n").repeated(5000)),
                         {.progress = [](const ImportReport& soFar) { return soFar.stored < 2000; }});
        QVERIFY(report.stopped);
        QCOMPARE(report.bytesTotal, 15'000);
        QCOMPARE(report.lastLine, 2000);
        QCOMPARE(database.count("events"), 2000);
    }
};

SIGNALBOX_TEST(EventFileTest);
#include "event_file_test.moc"
