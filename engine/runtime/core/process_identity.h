#pragma once

#include <string>
#include <string_view>

namespace signalbox {

std::string_view version();
std::string hostName();
/// "login@host": the name under which this user's actions are audited.
std::string localOperatorName();

} // namespace signalbox
