#pragma once

#include "signalbox/database/parameters.h"

#include <map>

namespace signalbox {

enum class Order { Ascending, Descending };
using NamedParameters = std::map<std::string, Parameter>;

/// A query as sql/reads/README.md describes them, ready to run.
struct Statement {
    Statement(std::string_view source, Order order);

    /// Every one of `own` must be used, and every parameter must be in `own` or `offered`. Anything else throws
    /// std::logic_error: a filter that is dropped, or taken for NULL, would mean "any".
    std::vector<Parameter> bind(const NamedParameters& own, const NamedParameters& offered = {}) const;

    /// With $1, $2, … in place of the names, and without comments.
    std::string sql;
    std::vector<std::string> parameterNames;
};

} // namespace signalbox
