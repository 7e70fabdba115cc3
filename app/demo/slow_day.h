#pragma once

#include "signalbox/database/database.h"

#include <string>

namespace signalbox::console {

/// The demo's slow day: the carrier takes nine seconds to answer, and nothing fails.
void setSlowDay(const Database& database, bool isSlow);
/// How long a channel's receiver takes to answer.
Duration delayOfReceiver(const Database& database, const std::string& channel);

} // namespace signalbox::console
