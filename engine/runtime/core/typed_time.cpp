#include "signalbox/core/typed_time.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <cctz/time_zone.h>

namespace signalbox {

Timestamp parseTypedTime(std::string_view text, Timestamp now, Towards way) {
    Timestamp time;
    // %E4Y, or 26-12-25 would be in the first century.
    for (const std::string day : {"%E4Y-%m-%dT", "%E4Y-%m-%d "}) {
        for (const char* clock : {"%H:%M:%E*S %E*z", "%H:%M %E*z", "%H:%M:%E*S", "%H:%M", ""}) {
            if (cctz::parse(day + clock, std::string(text), cctz::local_time_zone(), &time))
                return time;
        }
    }
    try {
        return way == Towards::Past ? now - parseDuration(text) : now + parseDuration(text);
    } catch (const InvalidInput&) {
        throw InvalidInput(inQuotes(text) + " is not a time: write an instant such as 2026-01-31T12:00:00Z, a date " +
                           "such as 2026-01-31, or " + (way == Towards::Past ? "an age" : "a span") +
                           " such as 30m, 2h or 3d");
    }
}

} // namespace signalbox
