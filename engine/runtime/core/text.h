#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace signalbox {

/// The length of the well-formed UTF-8 character at the start of `text`, or 0.
std::size_t utf8CharacterLength(std::string_view text);
bool isUtf8(std::string_view text);

/// Text that PostgreSQL will store: NUL and broken UTF-8 become U+FFFD, and past `maxBytes` it ends in "…".
std::string storableText(std::string_view text, std::size_t maxBytes = 4096);

/// In double quotes and at most 80 bytes long, for naming a value in a message.
std::string inQuotes(std::string_view text);

std::string lowerCase(std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");
std::vector<std::string> splitAt(std::string_view text, char separator);

/// "; did you mean "x"? (valid: x, y)" for a name that is not among `valid`. Empty if `valid` is.
std::string suggestion(std::string_view name, const std::vector<std::string>& valid);

} // namespace signalbox
