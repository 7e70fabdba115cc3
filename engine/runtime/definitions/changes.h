#pragma once

#include "signalbox/definitions/definitions.h"

#include <array>

namespace signalbox {

struct DefinitionSection {
    /// In the file.
    const char* key;
    /// What one of its entries is called.
    const char* kind;
};

inline constexpr std::array<DefinitionSection, 7> definitionSections{{{"events", "event"},
                                                                      {"channels", "channel"},
                                                                      {"routes", "route"},
                                                                      {"workflows", "workflow"},
                                                                      {"sources", "source"},
                                                                      {"schedules", "schedule"},
                                                                      {"table_triggers", "table trigger"}}};

/// What differs between two documents in the shape of a definitions file: removals, then changes, then additions.
std::vector<DefinitionChange> changesBetween(const Json& before, const Json& after);

/// Its old and new values, as lines that begin with "- " and "+ ".
std::vector<std::string> valueLines(const DefinitionChange& change);

/// "4 removals, 1 change, 100 additions". Empty for none.
std::string countChanges(const std::vector<DefinitionChange>& changes);

} // namespace signalbox
