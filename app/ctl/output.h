#pragma once

#include "signalbox/core/json.h"

namespace signalbox::ctl {

/// With every control character replaced, so that an event's text cannot drive the terminal or fake a line.
std::string printable(std::string_view text);

/// Quoted if a shell would need that, for a command that the user may copy.
std::string shellWord(const std::string& text);

/// These write one line to standard output or standard error.
void printResult(std::string_view line);
void printNotice(std::string_view line);
/// One result, in the form that was asked for.
void printEither(bool asJson, const Json& json, const std::string& inWords);

/// One item of a JSON array that is printed as it comes. The caller closes it.
void printArrayItem(const Json& item, bool isFirst);
/// {"a_b": 1, "c": 2} as "1 a b, 2 c".
std::string countsInWords(const Json& counts);

/// A value as a table shows it: long ones are cut, except effect keys.
Json cellOf(std::string_view column, const Json& value);
/// Objects with the same keys as aligned columns.
void printTable(const Json& rows);

} // namespace signalbox::ctl
