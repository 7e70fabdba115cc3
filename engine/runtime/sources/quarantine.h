#pragma once

#include "signalbox/sources/source.h"

namespace signalbox {

/// Returns the delivery's id there, or none if the source's part of the quarantine is full.
std::optional<std::int64_t> putInQuarantine(const Database& database, std::string_view source,
                                            const http::Request& request, std::string_view identity,
                                            std::string_view reason);

/// What an operator does with deliveries in quarantine. Every change is audited under `by`.
class Quarantine {
public:
    Quarantine(Database database, std::string by) : m_client(std::move(database)), m_by(std::move(by)) {}

    /// As it came, but without credentials. Throws NotFound.
    http::Request delivery(std::int64_t id) const;
    /// What it would become under today's definitions. Throws NotFound, or InvalidInput with what stands in the way.
    Intake intakeOf(std::int64_t id) const;
    std::vector<EventId> admit(std::int64_t id, const Intake& intake, std::string_view note) const;
    /// Returns how many were there.
    std::int64_t discard(const std::vector<std::int64_t>& ids, std::string_view note) const;

private:
    Client m_client;
    std::string m_by;
};

} // namespace signalbox
