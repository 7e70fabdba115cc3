#include "tests/faults/bad_week.h"
#include "tests/faults/fault_run.h"

#include <QCommandLineParser>
#include <QFile>

#include <iostream>

using namespace signalbox::faults;

namespace {

std::string contentsOf(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("cannot read " + path.toStdString());
    return file.readAll().toStdString();
}

Violations runBadWeeks(const QCommandLineParser& parser) {
    const WeekOptions options{parser.value("seed").toUInt(),
                              parser.value("bad-weeks").toInt(),
                              parser.value("orders").toInt(),
                              parser.value("only").toStdString(),
                              parser.isSet("sql-patch") ? contentsOf(parser.value("sql-patch")) : "",
                              parser.value("worker-log")};
    if (options.weeks < 1 || options.ordersPerTrouble < 1)
        throw std::runtime_error("--bad-weeks and --orders are at least 1");
    return BadWeek(options).run();
}

Violations runCrashes(const QCommandLineParser& parser) {
    const RunOptions options{parser.value("seed").toUInt(),
                             parser.value("events").toInt(),
                             parser.value("faults").toInt(),
                             {parser.value("worker"), "worker"},
                             parser.isSet("sql-patch") ? contentsOf(parser.value("sql-patch")) : "",
                             parser.value("worker-log"),
                             !parser.isSet("expect-broken")};
    if (options.faults < 1 || options.events < options.faults || options.events % eventsPerBatch != 0)
        throw std::runtime_error("--events must be a multiple of 100 and at least --faults, which is at least 1");
    return FaultRun(options).run();
}

int runAndJudge(const QCommandLineParser& parser) {
    const Violations violations = parser.isSet("bad-weeks") ? runBadWeeks(parser) : runCrashes(parser);
    std::cout << "\nSeed " << parser.value("seed").toStdString()
              << (violations.empty() ? ": every rule held.\n" : ": rules were broken.\n");
    for (const auto& [rule, cases] : violations)
        std::cout << "  " << rule << ": broken " << cases.size() << " times, first by " << cases.front() << '\n';
    if (parser.isSet("expect-broken"))
        return violations.contains(parser.value("expect-broken").toStdString()) ? 0 : 1;
    return violations.empty() ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Runs emitters, three workers and an operator on a PostgreSQL of their own, "
                                     "injects faults, and judges the outcome by what the receivers saw.");
    parser.addHelpOption();
    parser.addOptions({{"seed", "Chooses the faults and their order.", "number", "1"},
                       {"events", "How many events to emit.", "number", "40000"},
                       {"faults", "How many faults to inject.", "number", "80"},
                       {"worker", "The signalboxctl to run.", "path", SIGNALBOX_BIN_DIR "/signalboxctl"},
                       {"worker-log", "Where the workers' log goes.", "path", QProcess::nullDevice()},
                       {"sql-patch", "SQL to run after the migration.", "path"},
                       {"expect-broken", "Succeed only if the judge finds this rule broken.", "rule"},
                       {"bad-weeks", "Have so many weeks of ordinary trouble in place of crashes.", "number"},
                       {"orders", "How many orders come during each trouble of a bad week.", "number", "200"},
                       {"only", "Have only the troubles with this in their name.", "text"},
                       {"week-worker", "Be one of a bad week's workers."},
                       {"emitter", "Be one of the run's emitters.", "database"}});
    parser.process(application);
    try {
        if (parser.isSet("week-worker"))
            return runWeekWorker();
        return parser.isSet("emitter") ? runEmitter(parser.value("emitter").toStdString()) : runAndJudge(parser);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
