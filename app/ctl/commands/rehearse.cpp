#include "signalbox/rehearsal/rehearsal.h"

#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/core/log.h"
#include "signalbox/core/text.h"
#include "signalbox/definitions/checked_definitions.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/rehearsal/stage.h"

#include <boost/property_tree/xml_parser.hpp>
#include <fmt/format.h>

#include <fstream>

namespace signalbox::ctl {
namespace {

struct RehearseOptions {
    std::vector<std::string> paths;
    std::vector<std::string> scenarios;
    std::optional<std::string> junit;
};

struct ScenarioResult {
    std::string name;
    std::vector<std::string> failures = {};
    /// It has a mistake, and was not run.
    bool isBroken = false;
    std::string timeline = {};
    std::chrono::duration<double> took = {};
};

ScenarioResult rehearseOne(const DefinitionsFiles& definitions, const DefinitionsFile& scenario) {
    const auto began = std::chrono::steady_clock::now();
    ScenarioResult result{scenario.name};
    try {
        Rehearsal rehearsal(Rehearsal::startOf(scenario));
        rehearsal.apply(definitions);
        result.failures = rehearsal.play(scenario);
        result.timeline = result.failures.empty() ? "" : rehearsal.timeline();
    } catch (const InvalidInput& mistake) {
        result.failures = {mistake.what()};
        result.isBroken = true;
    }
    result.took = std::chrono::steady_clock::now() - began;
    return result;
}

std::string printableLines(const std::vector<std::string>& lines, const std::string& indent = "") {
    std::string text;
    for (const std::string& line : lines)
        text += line.empty() ? "" : indent + printable(line) + '\n';
    return text;
}

void writeJunit(const std::string& path, const std::vector<ScenarioResult>& results) {
    boost::property_tree::ptree document;
    auto& suite = document.put_child("testsuites.testsuite", {});
    suite.put("<xmlattr>.name", std::string("signalbox"));
    suite.put("<xmlattr>.tests", results.size());
    const auto broken = std::ranges::count(results, true, &ScenarioResult::isBroken);
    suite.put("<xmlattr>.errors", broken);
    suite.put("<xmlattr>.failures",
              std::ranges::count_if(results, [](const auto& each) { return !each.failures.empty(); }) - broken);
    for (const ScenarioResult& result : results) {
        auto& test = suite.add_child("testcase", {});
        test.put("<xmlattr>.name", printable(result.name));
        test.put("<xmlattr>.classname", std::string("scenarios"));
        test.put("<xmlattr>.time", fmt::format("{:.3f}", result.took.count()));
        if (!result.failures.empty())
            test.put(result.isBroken ? "error" : "failure",
                     printableLines(result.failures) + printableLines(splitAt(result.timeline, '\n')))
                .put("<xmlattr>.message", printable(result.failures.front()));
    }
    std::ofstream file(path);
    if (!file)
        throw Error("cannot write " + path + ": " + std::strerror(errno));
    boost::property_tree::write_xml(file, document);
}

DefinitionsFiles scenariosOf(const RehearseOptions& options) {
    DefinitionsFiles scenarios;
    for (const std::string& path : options.scenarios.empty() ? options.paths : options.scenarios) {
        // A file that is named as a scenario is one, whatever it is called.
        for (const std::filesystem::path& file : options.scenarios.empty() || std::filesystem::is_directory(path)
                                                     ? scenarioFilesIn({path})
                                                     : std::vector<std::filesystem::path>{path})
            scenarios.push_back(DefinitionsFile::read(file));
    }
    if (scenarios.empty())
        throw UsageError("there is no scenario: give one with --scenario, or put files named *.scenario.yaml beside "
                         "the definitions");
    return scenarios;
}

int rehearse(Session& /*session*/, const RehearseOptions& options) {
    const DefinitionsFiles definitions = readDefinitionsFiles(options.paths);
    CheckedDefinitions(definitions).requireValid();
    const DefinitionsFiles scenarios = scenariosOf(options);
    // A scenario's failures are meant, and its timeline tells them.
    log::quietenUnlessAsked();
    const std::shared_ptr<Stage> stage = Stage::shared();

    std::vector<ScenarioResult> results;
    std::int64_t failed = 0;
    for (const DefinitionsFile& scenario : scenarios) {
        const ScenarioResult& result = results.emplace_back(rehearseOne(definitions, scenario));
        failed += result.failures.empty() ? 0 : 1;
        std::string report = printable(fmt::format("{} {} ({:.1f} s)", result.failures.empty() ? "ok    " : "FAILED",
                                                   result.name, result.took.count())) +
                             '\n' + printableLines(result.failures) +
                             printableLines(splitAt(result.timeline, '\n'), "  ");
        report.pop_back();
        printResult(report);
    }
    if (options.junit)
        writeJunit(*options.junit, results);
    printResult(fmt::format("{}: {} passed, {} failed", words::count(std::ssize(results), "scenario"),
                            std::ssize(results) - failed, failed));
    return failed > 0 ? 1 : 0;
}

} // namespace

void declareRehearse(const Command& program) {
    const Command command = program.add(
        "rehearse", "Run scenarios against definitions, on a throwaway database and clock",
        {"rehearse definitions/", "rehearse billing.yaml --scenario trial.scenario.yaml --junit report.xml"});
    const auto options = std::make_shared<RehearseOptions>();
    command.take({.name = "PATH", .help = "Definitions files, or folders of them", .required = true}, options->paths);
    command.take({"--scenario", "Files or folders (default: each *.scenario.yaml under PATH)", "FILE"},
                 options->scenarios);
    command.take({"--junit", "Also write a JUnit report", "FILE"}, options->junit);
    command.runs(options, rehearse);
}

} // namespace signalbox::ctl
