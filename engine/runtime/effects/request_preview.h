#pragma once

#include "signalbox/effects/delivery_actions.h"

namespace signalbox {

/// From a row with the columns of `signalbox.effect_contents`. Secrets stay references, so it needs none.
EffectPreview previewOf(std::string_view kind, const Json& settings, const Row& contents);

/// What one attempt sent. It is named by its fencing token.
EffectPreview previewOfAttempt(const Database& database, std::string_view effectKey, std::optional<std::int64_t> token);

/// A request that nobody has asked for yet.
struct Trial {
    /// As `compileChannel` returns them.
    std::string kind;
    Json settings;
    EventId event;
    /// A route's.
    std::optional<std::string> message = {};
};

/// What a channel would send for a stored event. Nothing is sent or changed. Throws NotFound.
EffectPreview previewOf(const Database& database, const Trial& trial);

/// With today's settings of a defined channel. Without a `message`, that of the route which would take the event.
Trial trialOn(const Database& database, std::string_view channel, const EventId& event,
              std::optional<std::string> message = {});

/// Its destination, headers and body, as lines.
std::string textOf(const EffectPreview& preview);

} // namespace signalbox
