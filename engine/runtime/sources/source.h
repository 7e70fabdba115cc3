#pragma once

#include "signalbox/core/time.h"
#include "signalbox/events/joint_emit.h"
#include "signalbox/sources/source_kind.h"

namespace signalbox {

inline constexpr std::size_t maxDeliveryBytes = std::size_t{25} * 1024 * 1024;

/// What a delivery becomes.
struct Intake {
    /// With their whole names.
    std::vector<SourceEvent> events;
    Json metadata;
    std::optional<Json> handshake;

    /// Throws InvalidInput unless each event is within the limits and fits its schema.
    void check(const Client& client) const;
    /// Unless it has several, or none.
    std::optional<AskedEvent> onlyEvent(const EventId& id) const;
    /// All or none. Their ids follow from `firstId`.
    std::vector<Emitted> emitWith(const Client& client, const EventId& firstId) const;
};

/// One entry of `sources:`, as it is stored.
class Source {
public:
    Source(std::string name, Json settings)
        : m_name(std::move(name)), m_settings(std::move(settings)), m_kind(sourceKindNamed(m_settings["kind"].text())) {
    }

    /// Checks the signature, and leaves only headers that may be stored. Throws a Refusal: 401, or 503 if this process
    /// cannot read a secret.
    void admit(http::Request& request, Timestamp now) const;
    /// Throws InvalidInput.
    Intake read(const http::Request& request) const;
    /// The same for each repeat of a delivery. `intake` is as much as could be read of it.
    std::string identityOf(const http::Request& request, const Intake& intake) const;

private:
    std::string m_name;
    Json m_settings;
    const SourceKind& m_kind;
};

} // namespace signalbox
