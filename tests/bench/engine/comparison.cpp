#include "tests/bench/engine/comparison.h"

#include "tests/support/program.h"

namespace signalbox::bench {

std::vector<std::pair<std::string, Measure>> peersAt(const Bench& bench, const std::vector<std::string>& names,
                                                     const std::string& workload, const Json& settings) {
    std::vector<std::pair<std::string, Measure>> peers;
    for (const std::string& name : names)
        peers.emplace_back(
            name, [=](const TestDatabase& database) { return bench.runPeer(database, name, workload, settings); });
    return peers;
}

// The contenders take turns, so that a slow minute of the machine falls on all of them.
void compare(const Bench& bench, const Comparison& comparison) {
    const auto shown = [&](double figure) {
        return comparison.isLatency ? fmt::format("{:.2f} ms", figure) : fmt::format("{:.0f}/s", figure);
    };
    std::vector<double> own;
    std::vector<double> floors;
    std::map<std::string, std::vector<double>> peers;
    for (int run = 0; run < bench.runs; ++run) {
        own.push_back(bench.onNewDatabase(comparison.own));
        if (comparison.floor)
            floors.push_back(bench.onNewDatabase(comparison.floor));
        for (const auto& [name, measure] : comparison.peers) {
            if (bench.withPeers)
                peers[name].push_back(bench.onNewDatabase(measure));
        }
    }
    std::string line = fmt::format("{}: Signalbox {}", comparison.title, shown(medianOf(own)));
    std::vector<double> ratios;
    for (const auto& [name, samples] : peers) {
        line += fmt::format(", {} {}", name, shown(medianOf(samples)));
        ratios.push_back(comparison.isLatency ? medianOf(samples) / medianOf(own) : medianOf(own) / medianOf(samples));
    }
    if (!ratios.empty())
        line += fmt::format("; ratio {:.2f} (target {})", std::ranges::min(ratios), comparison.target);
    if (!floors.empty())
        line += fmt::format("; {:.0f}% of the floor of {} (target {}%)", 100 * medianOf(own) / medianOf(floors),
                            shown(medianOf(floors)), comparison.targetOfFloor);
    fmt::print("{}\n", line);
}

double floorRate(const TestDatabase& database, const std::string& file, int count) {
    database.connection()->script(
        test::fileContent(SIGNALBOX_SOURCE_DIR "/tests/bench/floors/" + QString::fromStdString(file)).toStdString());
    database.query("call prepare($1)", count);
    settle(database);
    const double seconds = secondsOf([&] { database.query("call work()"); });
    return database.query("select finished()").value().real() / seconds;
}

} // namespace signalbox::bench
