#include "signalbox/tracing/otlp_json.h"

namespace signalbox {
namespace {

// The numbers of OTLP's SpanKind and StatusCode.
constexpr int internalSpan = 1;
constexpr int clientSpan = 3;
constexpr int consumerSpan = 5;
constexpr int errorStatus = 2;

Json otlpAttributes(const Json& attributes) {
    Json all = Json::array();
    for (const auto& [key, value] : attributes.members())
        all.push({{"key", key}, {"value", Json{{value.isNumber() ? "intValue" : "stringValue", value.text()}}}});
    return all;
}

std::string unixNanoseconds(Timestamp time) {
    return std::to_string(std::chrono::nanoseconds(time.time_since_epoch()).count());
}

} // namespace

std::string otlpSpan(const Row& span) {
    const std::string_view kind = span["kind"].view();
    const Timestamp start = span["started_at"].timestamp();
    Json json = Json::object();
    json.append("traceId", span["trace_id"].view());
    json.append("spanId", span["span_id"].view());
    if (!span["parent_span_id"].isNull())
        json.append("parentSpanId", span["parent_span_id"].view());
    if (!span["trace_state"].isNull())
        json.append("traceState", span["trace_state"].view());
    json.append("name", span["name"].view());
    json.append("kind", kind == "dispatch" ? consumerSpan : kind == "attempt" ? clientSpan : internalSpan);
    json.append("startTimeUnixNano", unixNanoseconds(start));
    json.append("endTimeUnixNano", unixNanoseconds(std::max(start, span["finished_at"].timestamp())));
    json.append("attributes", otlpAttributes(span["attributes"].json()));
    if (span["has_failed"].boolean())
        json.append("status", {{"code", errorStatus}});
    if (!span["linked_trace_id"].isNull())
        json.member("links").push(
            {{"traceId", span["linked_trace_id"].view()}, {"spanId", span["linked_span_id"].view()}});
    return json.dump();
}

std::string otlpExport(const Json& resource, const std::string& spans) {
    return R"({"resourceSpans":[{"resource":{"attributes":)" + otlpAttributes(resource).dump() +
           R"(},"scopeSpans":[{"scope":{"name":"signalbox"},"spans":[)" + spans + "]}]}]}";
}

} // namespace signalbox
