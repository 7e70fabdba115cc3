#pragma once

#include "signalbox/events/schema/value_rules.h"

namespace signalbox {

/// A user's schema, checked keyword by keyword and rewritten into the part of draft 7 that valijson does well.
struct PreparedSchema {
    /// The keyword whose argument lists positions in `rules`.
    static constexpr const char* rulesKeyword = "signalboxRules";

    Json document;
    std::vector<ValueRule> rules;
    bool hasPatternProperties = false;
};

/// Throws InvalidInput whose field is a JSON Pointer into the schema.
PreparedSchema prepareSchema(const Json& schema);

/// Call it before each check: how many references that may follow, on this thread, before it throws InvalidInput.
void allowReferences(std::size_t count);

/// "/key", escaped for a JSON Pointer.
std::string pointerStep(std::string_view key);

} // namespace signalbox
