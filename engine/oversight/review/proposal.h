#pragma once

#include "signalbox/database/database.h"

namespace signalbox {

/// An entry for `events:` that accepts all these payloads: their types as a schema that allows other keys too, and
/// their strings, numbers and booleans as filterable fields. A key is required if ten or more payloads all have it.
Json proposedEvent(const std::vector<Json>& payloads);

/// The latest 200 of a name, or fewer if they are large. Throws NotFound if there is none.
std::vector<Json> storedPayloads(const Database& database, std::string_view event);

} // namespace signalbox
