#pragma once

#include "signalbox/tasks/context.h"

namespace signalbox {

/// An event as templates see it.
Json eventScope(Event event);
/// `event` and `execution`: what templates see before any step. An invoked execution's input stands as the payload.
Json scopeAtStart(const Context& context);

/// Fills in a filter's placeholders. An event's data stays a value: as an object it would be an operator, and as a list
/// several entries. Throws InvalidInput.
Json renderFilter(const Json& filter, const Json& scope);
/// The entries that depend on no event, which can be checked beforehand.
Json withoutPlaceholders(const Json& filter);

} // namespace signalbox
