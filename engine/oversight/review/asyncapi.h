#pragma once

#include "signalbox/core/json.h"
#include "signalbox/database/database.h"

namespace signalbox {

/// An AsyncAPI 3 document of the defined events, and of what each webhook receives. It has no URL and no secret.
Json asyncApiOf(const Database& database);

} // namespace signalbox
