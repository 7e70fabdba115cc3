#include "signalbox/tasks/start_terms.h"

#include "signalbox/database/parameters.h"

namespace signalbox {

Json storedForm(const RateLimit& limit) {
    if (limit.starts < 1 || limit.period < std::chrono::seconds(1) || limit.period > std::chrono::days(30))
        throw InvalidInput("a rate_limit has 1 or more starts in a period of 1s to 30d", "rate_limit");
    return {{"starts", limit.starts}, {"period", *toParameter(limit.period)}, {"by", limit.by}};
}

Json storedForm(const Debounce& debounce) {
    if (debounce.period <= Duration(0) || debounce.max < debounce.period || debounce.max > Debounce::longest)
        throw InvalidInput("a debounce has a period longer than zero, and a max between that and 30d", "debounce");
    return {{"period", *toParameter(debounce.period)}, {"max", *toParameter(debounce.max)}, {"by", debounce.by}};
}

} // namespace signalbox
