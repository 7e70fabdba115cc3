#pragma once

#include "signalbox/channels/attempt.h"
#include "signalbox/core/json.h"
#include "signalbox/core/secrets.h"

#include <string>

namespace signalbox {

/// A channel's `verify`, with its secrets filled in.
class Verification {
public:
    /// Takes the channel's settings. Throws InvalidInput if a secret is missing or unusable.
    explicit Verification(const Json& settings);

    Request question(const std::string& deliveryId) const;
    /// "answered 404: no such receipt", or what went wrong. It holds no secret.
    std::string describe(const Reply& reply) const;

private:
    Redactor m_redactor;
    /// With the placeholder still in its URL.
    Request m_request;
};

} // namespace signalbox
