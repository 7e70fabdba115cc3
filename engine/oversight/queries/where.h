#pragma once

#include "signalbox/core/errors.h"
#include "signalbox/core/json.h"

/// The filter language on one line: `total > 1000 and billTo.country in (DE, AT)`.
namespace signalbox::where {

/// One field of a filter with its entries, as a route's filter would have them.
struct Condition {
    std::string field;
    /// Where the field stands in the text, in bytes.
    std::size_t at = 0;
    Json entries = Json::array();
};

/// What may come at a place in the text.
enum class Part { Field, Operator, Value, Other };

class Mistake : public InvalidInput {
public:
    Mistake(const std::string& message, std::size_t at, std::size_t length, Part wanted = Part::Other,
            std::string field = {})
        : InvalidInput(message, std::move(field)), at(at), length(length), wanted(wanted) {}

    /// In bytes. The length is 0 if the text has only ended too soon.
    std::size_t at;
    std::size_t length;
    Part wanted;
};

inline constexpr std::size_t longest = 20'000;

/// All of them must hold. Throws Mistake.
std::vector<Condition> parse(std::string_view text);
/// Whether it is meant as a condition, right or wrong, and not as words to look for.
bool isMeant(std::string_view text);

/// A value as `parse` reads it back.
std::string written(const Json& value);
/// Both conditions, of which the first may be empty.
std::string both(const std::string& first, const std::string& second);

} // namespace signalbox::where
