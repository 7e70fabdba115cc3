#pragma once

#include "signalbox/core/json.h"

#include <optional>

namespace signalbox {

/// The number that a cell such as "1.234,50" is, if its decimal mark is this one. Its digits are kept.
std::optional<Json> numberWithMark(std::string_view cell, char decimalMark);

/// '.' or ',' if the cell is a number with only one of them as its decimal mark.
std::optional<char> decimalMarkShownBy(std::string_view cell);

/// `decimalMark` decides a cell such as "1,234". Throws InvalidInput if it is no number, or could be either.
Json writtenNumber(std::string_view cell, std::optional<char> decimalMark);

} // namespace signalbox
