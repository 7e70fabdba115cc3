#pragma once

#include "signalbox/core/json.h"

#include <optional>
#include <set>

namespace signalbox {

/// What a table's column is in the payload of an event with some schema.
class TableColumn {
public:
    /// A heading is a path, such as customer.country. It fits a field whatever its case, spaces and underscores.
    TableColumn(const std::string& heading, const Json& schema);

    const std::vector<std::string>& keys() const { return m_keys; }
    bool isInSchema() const { return m_isInSchema; }
    bool takesNumbers() const { return takes("number") || takes("integer"); }

    /// Throws InvalidInput if the cell is not of the field's type.
    void put(const std::string& cell, std::optional<char> decimalMark, Json& payload) const;

private:
    bool takes(const std::string& type) const { return m_types.contains(type); }
    Json valueOf(const std::string& cell, std::optional<char> decimalMark) const;

    std::vector<std::string> m_keys;
    /// Empty if the schema does not say.
    std::set<std::string> m_types;
    bool m_isInSchema = true;
    bool m_isRequired = false;
};

/// What is left of a name when it does not matter how it is spelled.
std::string foldedName(std::string_view name);

} // namespace signalbox
