#pragma once

#include "signalbox/core/json.h"

#include <memory>

namespace signalbox {

struct SchemaProblem {
    /// A JSON Pointer into the payload, such as "/customer/country". Empty for the payload as a whole.
    std::string field;
    std::string message;
};

/// A compiled JSON Schema (draft 7). It may be used from several threads.
class PayloadSchema {
public:
    /// Throws InvalidInput, whose field is a JSON Pointer into the schema, if the schema is malformed or has
    /// a keyword that would not be checked.
    explicit PayloadSchema(const Json& schema);

    std::vector<SchemaProblem> problems(const Json& payload) const;
    /// Throws SchemaViolation for the first problem.
    void check(const Json& payload, std::string_view eventName) const;

private:
    struct Compiled;
    std::shared_ptr<const Compiled> m_compiled;
};

} // namespace signalbox
