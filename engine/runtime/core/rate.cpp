#include "signalbox/core/rate.h"

#include "signalbox/core/errors.h"

namespace signalbox {

Rate parseRate(const std::string& text, const std::string& what) {
    const auto slash = text.find('/');
    const std::string count = text.substr(0, slash);
    std::string period = slash == std::string::npos ? "s" : text.substr(slash + 1);
    if (period.find_first_of("0123456789") != 0)
        period = '1' + period;
    try {
        if (!count.empty() && count.size() <= 6 && count.find_first_not_of("0123456789") == std::string::npos &&
            std::stoi(count) > 0 && parseDuration(period) >= std::chrono::seconds(1))
            return {std::stoi(count), parseDuration(period)};
    } catch (const InvalidInput&) {
        // The message below says more.
    }
    throw InvalidInput(what + " must be a count per period of a second or more, such as 1/s, 20/m or 5/2s");
}

} // namespace signalbox
