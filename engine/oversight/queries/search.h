#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

struct SearchRow {
    std::optional<EventId> event;
    /// By its id or its dedupe key.
    std::optional<ExecutionId> execution;
    std::optional<ReplayId> replay;
    std::optional<ProblemId> problem;
    std::string effectKey;
    std::optional<EffectStatus> effectStatus;
    bool isKey = false;
    bool isEventName = false;
    bool isChannel = false;
    bool isTask = false;
};
BOOST_DESCRIBE_STRUCT(SearchRow, (),
                      (event, execution, replay, problem, effectKey, effectStatus, isKey, isEventName, isChannel,
                       isTask))

struct SearchQuery {
    std::string text = {};
    std::optional<std::string> id = {};
    std::optional<std::string> delivery = {};
    std::optional<std::string> origin = {};
    std::optional<std::string> trace = {};

    using Row = SearchRow;
    static constexpr std::string_view file = "status/search";
};
BOOST_DESCRIBE_STRUCT(SearchQuery, (), (text, id, delivery, origin, trace))

/// Everything that `text` is the id, key or name of. A webhook-id or Message-ID may stand anywhere in it.
SearchRow lookUp(Reader& reader, const std::string& text);
/// The rows of the likeliest of those. Nowhere if there is none.
Link locate(Reader& reader, const std::string& text);

/// The event with this id, or the latest of this name, or for no text the latest of all. Throws NotFound.
EventId storedEvent(Reader& reader, const std::string& idOrName);

} // namespace signalbox
