#include "signalbox/http/trace_context.h"

#include "signalbox/core/text.h"

namespace signalbox::http {

std::string traceIdOf(std::string_view traceparent) {
    constexpr std::size_t knownLength = 55;
    const std::vector<std::string> parts = splitAt(traceparent.substr(0, knownLength + 1), '-');
    const auto isHex = [&](std::size_t part, std::size_t length) {
        return parts[part].size() == length && parts[part].find_first_not_of("0123456789abcdef") == std::string::npos;
    };
    const auto isZero = [&](std::size_t part) { return parts[part].find_first_not_of('0') == std::string::npos; };
    // A later version may have more parts.
    const bool isValid = parts.size() >= 4 && isHex(0, 2) && isHex(1, 32) && isHex(2, 16) && isHex(3, 2) &&
                         !isZero(1) && !isZero(2) && parts[0] != "ff" &&
                         (parts[0] != "00" || traceparent.size() == knownLength);
    return isValid ? parts[1] : "";
}

Json withTraceContext(Json metadata, const std::string& traceparent, const std::string& tracestate) {
    constexpr std::size_t longest = 512;
    if (traceIdOf(traceparent).empty())
        return metadata;
    metadata.set("traceparent", storableText(traceparent, longest));
    metadata.erase("tracestate");
    if (!tracestate.empty() && storableText(tracestate, longest) == tracestate)
        metadata.set("tracestate", tracestate);
    return metadata;
}

Json withTraceContext(Json metadata, const Request& request) {
    return withTraceContext(std::move(metadata), request.header("traceparent").value_or(""),
                            request.header("tracestate").value_or(""));
}

} // namespace signalbox::http
