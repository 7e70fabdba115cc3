#include "signalbox/channels/mailbox.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/hashes.h"
#include "signalbox/core/text.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace signalbox {
namespace {

/// Folded so that no line is too long and no character is split.
std::string encodedWords(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        std::size_t length = 0;
        while (length < text.size() && length < 36)
            length += std::max<std::size_t>(utf8CharacterLength(text.substr(length)), 1);
        words.push_back("=?UTF-8?B?" + toBase64(text.substr(0, length)) + "?=");
        text.remove_prefix(length);
    }
    return joined(words, "\r\n ");
}

std::string withoutAround(std::string text, const char* unwanted) {
    return text.erase(text.find_last_not_of(unwanted) + 1).erase(0, text.find_first_not_of(unwanted));
}

} // namespace

Mailbox Mailbox::parse(const std::string& text, const std::string& setting) {
    const std::string whole = withoutAround(text, " ");
    Mailbox box{"", whole};
    if (const auto open = whole.rfind('<'); open != std::string::npos && whole.ends_with('>'))
        box = {withoutAround(whole.substr(0, open), " \""), whole.substr(open + 1, whole.size() - open - 2)};
    const auto at = box.address.find('@');
    const auto isForeign = [](unsigned char letter) { return letter <= ' ' || letter > '~'; };
    if (at == 0 || at == std::string::npos || at + 1 == box.address.size() || at != box.address.rfind('@') ||
        box.address.size() > 254 || box.address.find_first_of("<>,;\"()\\") != std::string::npos ||
        std::ranges::any_of(box.address, isForeign))
        throw InvalidInput(setting + " must hold addresses in ASCII, one each, such as ops@example.org or "
                                     "Operations <ops@example.org>",
                           setting);
    return box;
}

std::string Mailbox::written() const {
    if (name.empty())
        return address;
    std::string shown = mailHeaderText(name);
    if (shown == name && name.find_first_of("()<>[]:;@\\,.\"") != std::string::npos)
        shown = (std::ostringstream() << std::quoted(name)).str();
    return shown + " <" + address + '>';
}

std::vector<std::string> mailboxesInHeader(std::string_view value) {
    std::vector<std::string> boxes(1);
    bool quoted = false;
    for (const char letter : value) {
        quoted = quoted != (letter == '"');
        if (letter == ',' && !quoted)
            boxes.emplace_back();
        else
            boxes.back() += letter;
    }
    return boxes;
}

std::string mailHeaderText(const std::string& text) {
    // A line of a mail has at most 998 characters, and encoded words are folded.
    constexpr std::size_t longestPlain = 400;
    const auto isPlain = [](unsigned char letter) { return letter >= ' ' && letter <= '~'; };
    const bool staysAsItIs =
        text.size() <= longestPlain && std::ranges::all_of(text, isPlain) && text.find("=?") == std::string::npos;
    return staysAsItIs ? text : encodedWords(text);
}

} // namespace signalbox
