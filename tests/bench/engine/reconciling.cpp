#include "tests/bench/engine/bench.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/program.h"

#include <QTemporaryDir>

#include <fstream>

namespace signalbox::bench {
namespace {

constexpr int ambiguousEffects = 100'000;
constexpr std::streamoff logBytes = std::streamoff{1} << 30;

/// Three in five of the effects are in it, among other senders' requests, which have ids of the same form.
void writeLargeLog(const TestDatabase& database, const std::string& path) {
    const Result effects = database.query("select signalbox.delivery_id(effect_key), payload ->> 'invoice'"
                                          " from signalbox.effects f join signalbox.events e on e.id = event_id"
                                          " where f.id % 5 < 3");
    std::ofstream log(path);
    std::int64_t others = 0;
    const auto write = [&](std::string_view id, std::string_view invoice) {
        log << fmt::format(
            "10.0.{}.17 - - [01/Mar/2026:09:15:00 +0000] \"POST /hooks?to=a%40example.org HTTP/1.1\" 200 "
            "2 \"Signalbox/0.1\" {} {{\\x22invoice\\x22:\\x22{}\\x22}}\n",
            others % 200, id, invoice);
    };
    for (int index = 0; index < effects.size(); ++index) {
        write(effects[index][0].view(), effects[index][1].view());
        for (const std::streamoff due = logBytes * (index + 1) / effects.size(); log.tellp() < due;) {
            for (int line = 0; line < 20; ++line, ++others)
                write("msg_" + newUuid() + "_0123456789abcdef", fmt::format("oth-{}", others % 1'000'000));
        }
    }
}

} // namespace

void measureReconciling(const Bench& bench) {
    for (const char* by : {"", "--by invoice"}) {
        bench.onNewDatabase([by](const TestDatabase& database) {
            applyDefinitions(database,
                             {"bench", "channels: {hook: {kind: in_app}}\nroutes: {all: {event: paid, to: hook}}"});
            for (int from = 0; from < ambiguousEffects; from += 1000)
                database.query("select count(*) from signalbox.emit_events('paid', array(select jsonb_build_object("
                               "'invoice', 'inv-' || n) from generate_series($1::int + 1, $1 + 1000) n))",
                               from);
            Worker(database, {.deliver = false}).drain();
            settlePending(database, "'ambiguous'");
            settle(database);
            const QTemporaryDir folder;
            writeLargeLog(database, folder.filePath("access.log").toStdString());

            for (const char* rest : {"--json", "--yes --note bench"}) {
                const QString command = QString("-f %e,%M " SIGNALBOX_BIN_DIR "/signalboxctl reconcile hook access.log "
                                                "--since 1h --until 0s --missing resend %1 %2")
                                            .arg(by, rest);
                const test::ProgramResult result =
                    test::runProgram("time", QProcess::splitCommand(command) << "--database" << database.url().c_str(),
                                     {.folder = folder.path()});
                const QStringList figures = result.errors.trimmed().section('\n', -1).split(',');
                fmt::print("reconcile 1 GiB against {} effects {} {}: {} s (target 60), peak {} MB (target 250)\n",
                           ambiguousEffects, by, rest, figures.at(0).toStdString(), figures.value(1).toInt() / 1024);
            }
            expectCount(database, "effects where status = 'delivered'", ambiguousEffects / 5 * 3);
            expectCount(database, "effects where status = 'pending'", ambiguousEffects / 5 * 2);
            return 0.0;
        });
    }
}

} // namespace signalbox::bench
