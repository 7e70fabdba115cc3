#include "signalbox/database/sql_files.h"
#include "signalbox/server/endpoints.h"

#include <fmt/format.h>

#include <array>

namespace signalbox::http {
namespace {

struct MetricFamily {
    std::string_view name;
    std::string_view type;
    std::string_view help;
};

// queries/metrics.sql yields the samples under these names.
constexpr std::array<MetricFamily, 24> metricFamilies{{
    {"health", "gauge", "1 for the present verdict: ok, attention or failing."},
    {"findings", "gauge", "What is wrong, as signalboxctl status lists it."},
    {"events_emitted_total", "counter", "Events stored."},
    {"dedupe_hits_total", "counter", "Emits that repeated a remembered key."},
    {"source_refusals_total", "counter", "Requests to a source that were not authentic."},
    {"quarantined", "gauge", "Authentic deliveries that could not become events and wait for an operator."},
    {"failed_dispatches", "gauge", "Events that could not be dispatched and wait for an operator."},
    {"queue_depth", "gauge", "Work that is due and not taken."},
    {"queue_oldest_age_seconds", "gauge", "How long the oldest due work has waited."},
    {"queue_paused", "gauge", "1 while the queue is paused."},
    {"open_work", "gauge",
     "Undispatched events, live executions, pending effects and due ticks, by what they wait for."},
    {"open_work_oldest_age_seconds", "gauge", "How long the first of them has waited."},
    {"executions_total", "counter", "Executions that started, completed, failed or were cancelled."},
    {"workers_lost", "gauge", "Workers that fell silent within the last hour without having stopped."},
    {"waits", "gauge", "Open waits."},
    {"executions", "gauge", "Finished executions that are still kept."},
    {"workers", "gauge", "Workers that have reported within 30 seconds."},
    {"effects", "gauge", "Effects in the ledger."},
    {"effects_settled_total", "counter", "Effects that became delivered, ambiguous or failed."},
    {"channel_paused", "gauge", "1 while the channel is paused."},
    {"channel_blocked", "gauge", "1 while a worker cannot send on the channel, as when it lacks a secret."},
    {"channel_mutes", "gauge", "Mutes that hold on the channel."},
    {"channel_oldest_due_age_seconds", "gauge", "How long the oldest due effect has waited to be sent."},
    {"delivery_duration_seconds", "histogram", "The time from an effect's creation to its delivery."},
}};

std::string labelsOf(const Json& labels) {
    std::string text;
    for (const Json::Member& label : labels.members()) {
        text += (text.empty() ? '{' : ',') + label.key + "=\"";
        for (const char& letter : label.value.text())
            text += letter == '\\'   ? "\\\\"
                    : letter == '"'  ? "\\\""
                    : letter == '\n' ? "\\n"
                                     : std::string_view(&letter, 1);
        text += '"';
    }
    return text.empty() ? text : text + '}';
}

} // namespace

Response getMetrics(const Client& client, Request& /*request*/, const std::string& /*name*/) {
    std::map<std::string_view, std::string> samples;
    // The planner overrates the query, and would take seconds to compile it.
    const Result result = client.database().connection()->lastResultOf("set local jit = off;" +
                                                                       std::string(sqlFile("queries/metrics.sql")));
    for (const Row row : result) {
        samples[row["family"].view()] +=
            fmt::format("signalbox_{}{}{} {}\n", row["family"].view(), row["suffix"].view(),
                        labelsOf(row["labels"].json()), row["value"].view());
    }
    std::string text;
    for (const MetricFamily& family : metricFamilies) {
        text += fmt::format("# HELP signalbox_{0} {1}\n# TYPE signalbox_{0} {2}\n{3}", family.name, family.help,
                            family.type, samples[family.name]);
    }
    return {200, "text/plain; version=0.0.4; charset=utf-8", text};
}

} // namespace signalbox::http
