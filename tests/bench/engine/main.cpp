#include "tests/bench/engine/bench.h"

#include <QCommandLineParser>
#include <QCoreApplication>

using namespace signalbox::bench;

int main(int argc, char** argv) try {
    const std::vector<std::pair<QString, void (*)(const Bench&)>> parts{
        {"workflow", compareWorkflow},   {"idle", measureIdleChannels},
        {"emit", compareEmits},          {"batch", compareBatches},
        {"drain", compareDrain},         {"resume", compareResume},
        {"latency", compareLatency},     {"webhooks", compareWebhooks},
        {"match", measureMatch},         {"scaling", measureScaling},
        {"footprint", measureFootprint}, {"reconcile", measureReconciling},
        {"order", measureOrder},         {"concurrency", measureConcurrency},
        {"loops", measureLoops},         {"backtest", measureBacktest},
        {"costs", measureCosts},         {"status", measureStatus},
        {"sleepers", measureSleepers},   {"tracing", measureTracing},
        {"debounce", measureDebounce},   {"trials", measureWorkflowBacktest},
        {"http", measureHttpIntake},     {"orders", compareOrdersOverHttp},
        {"calls", compareCalls},         {"steps", measureSteps},
        {"hops", measureRoundTrips},     {"apply", measureApply},
        {"filters", measureWaitFilters}, {"storage", measureStorage},
        {"haul", measureLongHaul},       {"steady", measureSteadyLoad}};
    QStringList names;
    for (const auto& part : parts)
        names << part.first;

    const QCoreApplication application(argc, argv);
    QCommandLineParser options;
    options.addHelpOption();
    options.addPositionalArgument("parts", "Any of " + names.join(", ") + ". All by default.");
    options.addOptions({{"runs", "Runs behind each median.", "count", "3"},
                        {"minutes", "How long the steady load's transaction stays open.", "count", "10"},
                        {"waits", "Open waits in the match, a multiple of 10000 from 50000.", "count", "1000000"},
                        {"day", "Events on each day of the long haul, a multiple of 100.", "count", "50000"},
                        {"profile", "Lists the SQL functions that took longest in each run."},
                        {"no-peers", "Measures Signalbox alone, and needs no Node."}});
    options.process(application);
    for (const QString& name : options.positionalArguments()) {
        if (!names.contains(name))
            options.showHelp(2);
    }
    qputenv("SIGNALBOX_LOG", "warn");
    setvbuf(stdout, nullptr, _IOLBF, 0);

    signalbox::test::TestServer server({"fsync=on", "synchronous_commit=on", "shared_buffers=2GB", "max_wal_size=4GB",
                                        options.isSet("profile") ? "track_functions=all" : "track_functions=none"});
    const Bench bench{server,
                      options.value("runs").toInt(),
                      options.value("minutes").toInt(),
                      options.value("waits").toInt(),
                      options.value("day").toInt(),
                      !options.isSet("no-peers"),
                      options.isSet("profile")};
    for (const auto& [name, run] : parts) {
        if (options.positionalArguments().isEmpty() || options.positionalArguments().contains(name))
            run(bench);
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
