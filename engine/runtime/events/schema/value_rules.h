#pragma once

#include "signalbox/core/json.h"

#include <functional>

namespace signalbox {

/// One keyword's check of one value.
struct ValueRule {
    /// What is wrong, such as "must be at least 5". Empty if nothing is.
    std::function<std::string(const Json& value)> problemWith;
    /// Whether it looks inside arrays and objects. If not, it is shown empty ones.
    bool needsContents = false;
};

/// The keywords that valijson 1.0 gets wrong, checks in quadratic time or reports without saying what it
/// expected. Returns a rule without a function for any other. Throws InvalidInput for a malformed argument.
ValueRule valueRuleFor(std::string_view keyword, const Json& argument);

} // namespace signalbox
