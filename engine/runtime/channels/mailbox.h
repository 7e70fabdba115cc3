#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace signalbox {

struct Mailbox {
    std::string name;
    std::string address;

    /// Reads "ops@example.org" or "Operations <ops@example.org>". Throws InvalidInput that names `setting`.
    static Mailbox parse(const std::string& text, const std::string& setting);
    /// As a header has it.
    std::string written() const;
};

/// The parts of a header such as Cc, which commas outside quotes keep apart.
std::vector<std::string> mailboxesInHeader(std::string_view value);

/// As it is if it is plain ASCII, and else as RFC 2047 words.
std::string mailHeaderText(const std::string& text);

} // namespace signalbox
