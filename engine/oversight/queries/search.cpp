#include "signalbox/oversight/queries/search.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/executions.h"
#include "signalbox/oversight/queries/problems.h"

#include <regex>

namespace signalbox {

SearchRow lookUp(Reader& reader, const std::string& text) {
    constexpr std::size_t prefixLength = 4;
    constexpr std::size_t uuidLength = 36;
    constexpr std::size_t deliveryIdLength = 57;
    SearchQuery query{text};
    if (isUuid(text))
        query.id = text;
    const std::string lower = lowerCase(text);
    if (const std::size_t at = lower.find("msg_");
        at != std::string::npos && isUuid(lower.substr(at + prefixLength, uuidLength))) {
        query.delivery = lower.substr(at, deliveryIdLength);
        query.origin = lower.substr(at + prefixLength, uuidLength);
    }
    // A trace that no traceparent began has the id of its first event or execution.
    static const std::regex trace("(?:[0-9a-f]{2}-)?([0-9a-f]{32})(?:-[0-9a-f]{16}-[0-9a-f]{2})?");
    if (std::smatch match; lower.size() <= 55 && std::regex_match(lower, match, trace)) {
        query.trace = match.str(1);
        query.id = match.str(1).insert(20, "-").insert(16, "-").insert(12, "-").insert(8, "-");
    }
    return *readRow(reader, query);
}

Link locate(Reader& reader, const std::string& text) {
    const SearchRow found = lookUp(reader, text);
    if (found.event)
        return linkTo(found.event);
    if (found.execution && found.execution->text() == lowerCase(text))
        return linkTo(found.execution);
    if (found.replay)
        return EffectFilter{.replay = found.replay};
    if (found.problem)
        return linkTo(found.problem);
    if (found.effectStatus)
        return linkToEffect(found.effectKey, found.effectStatus);
    if (found.isKey)
        return Link::toRow(EventFilter{.key = text});
    if (found.execution)
        return linkTo(found.execution);
    if (found.isEventName)
        return EventFilter{.name = text};
    if (found.isChannel)
        return EffectFilter{.channel = text};
    return found.isTask ? Link(ExecutionFilter{.task = text}) : Link();
}

EventId storedEvent(Reader& reader, const std::string& idOrName) {
    EventFilter filter;
    if (!idOrName.empty()) {
        filter.event = lookUp(reader, idOrName).event;
        filter.name = filter.event ? std::nullopt : std::optional(idOrName);
    }
    const std::vector<EventRow> latest = ListQuery<EventFilter>{filter}.read(reader, {.limit = 1}).rows;
    if (latest.empty())
        throw NotFound(idOrName.empty() ? "no event is stored yet: emit one first"
                                        : "no stored event has the id or name " + inQuotes(idOrName));
    return latest.front().id;
}

} // namespace signalbox
