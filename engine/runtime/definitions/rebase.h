#pragma once

#include "signalbox/core/json.h"

namespace signalbox {

struct Rebased {
    Json document;
    /// Those that `latest` has changed in another way, such as "route large-payments". The edit has won there.
    std::vector<std::string> overwritten;
};
/// `edited` began as `base`. Returns `latest` with the same entries changed.
Rebased rebase(const Json& base, const Json& edited, const Json& latest);

} // namespace signalbox
