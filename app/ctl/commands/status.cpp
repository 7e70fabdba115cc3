#include "signalbox/oversight/queries/status.h"
#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/database/migrations.h"
#include "signalbox/oversight/queries/mutes.h"
#include "signalbox/oversight/queries/sources.h"
#include "signalbox/oversight/queries/words.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

Json effectCounts(const std::function<std::int64_t(std::int64_t ChannelRow::*)>& count) {
    Json counts;
    for (const auto member : {&ChannelRow::pending, &ChannelRow::delivered, &ChannelRow::ambiguous, &ChannelRow::failed,
                              &ChannelRow::discarded, &ChannelRow::duplicateSuppressed})
        counts.set(nameOf(member), count(member));
    return counts;
}

Json queuesOf(const EngineStatus& status, const char* nameKey) {
    Json rows = Json::array();
    std::vector<QueueRow> queues = status.queues;
    std::ranges::sort(queues, {}, &QueueRow::name);
    for (const QueueRow& queue : queues) {
        const std::chrono::duration<double> oldest = queue.oldest.value_or(Duration());
        rows.push({{nameKey, queue.name},
                   {"paused", queue.paused},
                   {"depth", queue.depth},
                   {"running", queue.running},
                   {"oldest_seconds", Json::number(fmt::format("{:.1f}", oldest.count()))}});
    }
    return rows;
}

std::vector<ChannelRow> byName(std::vector<ChannelRow> channels) {
    std::ranges::sort(channels, {},
                      [](const ChannelRow& row) { return std::pair(row.state == FlowState::Removed, row.name); });
    return channels;
}

Json channelsOf(const std::vector<ChannelRow>& channels, const char* nameKey) {
    Json rows = Json::array();
    for (const ChannelRow& channel : channels) {
        Json row{{nameKey, channel.name},
                 {"kind", channel.kind},
                 {"state", nameOf(channel.state)},
                 {"paused", channel.paused}};
        const Json counts = effectCounts([&](auto member) { return channel.*member; });
        for (const auto& [name, count] : counts.members())
            row.set(name, count);
        const std::string& problem = channel.paused ? channel.pauseReason : channel.problem;
        row.set("problem", problem.empty() ? Json() : problem);
        rows.push(std::move(row));
    }
    return rows;
}

/// The command that lists them.
std::string commandFor(const Link& rows) {
    std::string command = "signalboxctl list " + std::string(rows.list());
    for (const auto& [member, value] : rows.filter().members()) {
        const std::string option = member == "schedule" ? "text" : member;
        const std::string text =
            value.isArray() ? joined(fromJson<std::vector<std::string>>(value), ",") : value.text();
        if (!text.empty())
            command.append(" --").append(joined(splitAt(option, '_'), "-")).append(" ").append(shellWord(text));
    }
    return command;
}

Json findingsOf(const EngineStatus& status) {
    Json rows = Json::array();
    for (const FindingRow& finding : status.findings) {
        Json row = rowAsJson(finding);
        row.erase("id");
        row.set("rows", commandFor(finding.rows()));
        rows.push(std::move(row));
    }
    return rows;
}

Json openWorkOf(const EngineStatus& status) {
    Json rows = Json::array();
    for (const OpenWorkRow& work : status.openWork) {
        rows.push({{"kind", nameOf(work.kind)},
                   {"subject", work.subject},
                   {"waits_for", nameOf(work.waitsFor)},
                   {"count", work.count},
                   {"oldest_seconds", work.oldest / std::chrono::seconds(1)},
                   {"trend", work.trend.empty() ? Json() : work.trend}});
    }
    return rows;
}

Json openWorkTable(const EngineStatus& status) {
    Json rows = Json::array();
    for (const OpenWorkRow& work : status.openWork) {
        rows.push({{"open work", work.amount()},
                   {"of", work.subject},
                   {"waits for", inWords(work.waitsFor)},
                   {"oldest", words::span(work.oldest)},
                   {"the backlog", work.trend}});
    }
    return rows;
}

Json workersOf(const EngineStatus& status) {
    Json rows = Json::array();
    for (const WorkerRow& worker : status.workers)
        rows.push(rowAsJson(worker));
    return rows;
}

Json workerTable(const EngineStatus& status) {
    Json rows = Json::array();
    for (const WorkerRow& worker : status.workers) {
        rows.push({{"worker", worker.id},
                   {"state", nameOf(worker.state)},
                   {"version", worker.version},
                   {"load", worker.load()},
                   {"last seen", words::span(status.totals.now - worker.seenAt) + " ago"}});
    }
    return rows;
}

void printHealth(const EngineStatus& status) {
    printResult("health      " + nameOf(status.verdict()));
    for (const FindingRow& finding : status.findings) {
        const std::string since = finding.since ? "for " + words::span(status.totals.now - *finding.since) + "; " : "";
        printResult(printable(fmt::format("  {:<10}{}", nameOf(finding.level), finding.message)));
        printResult(printable(fmt::format("{:12}{}see: {}", "", since, commandFor(finding.rows()))));
    }
}

template <Query Struct>
Json allRowsAsJson(Session& session) {
    Json rows = Json::array();
    for (const auto& row : session.read([](Reader& reader) { return readRows(reader, Struct{}); }))
        rows.push(rowAsJson(row));
    return rows;
}

/// With its first column named after what the rows are.
Json asTable(const Json& rows, std::string_view first, const char* title) {
    Json table = Json::array();
    for (const Json& row : rows.items()) {
        Json cells;
        for (const auto& [name, value] : row.members())
            cells.set(name == first ? title : name, cellOf(name, value));
        table.push(std::move(cells));
    }
    return table;
}

int printStatus(Session& session, bool json) {
    const EngineStatus status = session.read(EngineStatus::read);
    const Totals& totals = status.totals;
    const Json effects = effectCounts([&](auto member) { return status.sumOf(member); });
    const Json executions{{"completed", totals.completedExecutions},
                          {"failed", totals.failedExecutions},
                          {"cancelled", totals.cancelledExecutions}};
    const Json sources = allRowsAsJson<SourcesQuery>(session);
    const Json mutes = allRowsAsJson<MutesQuery>(session);
    Json troubles = Json::array();
    for (const FindingRow& finding : status.findings) {
        if (finding.kind >= FindingKind::Lock && finding.kind <= FindingKind::TableTrigger)
            troubles.push(finding.message);
    }
    if (json) {
        printResult(Json{
            {"schema_version", latestSchemaVersion()},
            {"verdict", nameOf(status.verdict())},
            {"findings", findingsOf(status)},
            {"events", totals.emitted},
            {"dedupe_hits", totals.dedupeHits},
            {"failed_dispatches", totals.failedDispatches},
            {"waits", totals.waits},
            {"workers", status.livingWorkers()},
            {"worker_list", workersOf(status)},
            {"open_work", openWorkOf(status)},
            {"troubles", troubles},
            {"effects", effects},
            {"executions", executions},
            {"queues", queuesOf(status, "name")},
            {"channels", channelsOf(byName(status.channels), "name")},
            {"sources", sources},
            {"mutes",
             mutes}}.dump(2));
        return 0;
    }
    printHealth(status);
    printResult(fmt::format("events      {} emitted, {} dedupe hits, {} failed dispatches", totals.emitted,
                            totals.dedupeHits, totals.failedDispatches));
    printResult("effects     " + countsInWords(effects));
    printResult("executions  " + countsInWords(executions));
    printResult(fmt::format("waits       {} open", totals.waits));
    printResult(fmt::format("workers     {} alive", status.livingWorkers()));
    for (const Json& table :
         {openWorkTable(status), workerTable(status), queuesOf(status, "queue"), channelsOf(status.channels, "channel"),
          asTable(sources, "name", "source"), asTable(mutes, "id", "mute")}) {
        if (!table.items().empty())
            printResult("");
        printTable(table);
    }
    return 0;
}

} // namespace

void declareStatus(const Command& program) {
    const Command command =
        program.add("status", "Show health, queues, channels, counts and workers", {"status --json"});
    const auto json = std::make_shared<bool>();
    command.take({"--json", "Print it as JSON"}, *json);
    command.runs(json, printStatus);
}

} // namespace signalbox::ctl
