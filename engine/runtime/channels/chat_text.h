#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace signalbox {

/// Gives what stands for one character, and sees the text from that character on. It is called in order.
using CharacterEscape = std::function<std::string(std::string_view character, std::string_view rest)>;

/// `text`, escaped, in at most `limit` UTF-16 units, which is the strictest way that a service counts.
/// A cut ends in "…", and splits no escape, accented letter, flag or joined emoji.
std::string fitText(std::string_view text, std::size_t limit, const CharacterEscape& escape = {});
/// Whether `fitText` cuts it.
bool isTooLong(std::string_view text, std::size_t limit, const CharacterEscape& escape = {});

} // namespace signalbox
