#pragma once

#include <memory>
#include <string_view>

struct pcre2_real_code_8;

namespace signalbox {

/// A regular expression over UTF-8. It is PCRE2 because std::regex overflows the stack on long text.
class Pattern {
public:
    /// Throws InvalidInput if it is malformed.
    explicit Pattern(std::string_view source);

    /// Throws InvalidInput if the search takes more work or memory than is allowed.
    bool occursIn(std::string_view text) const;

private:
    std::shared_ptr<pcre2_real_code_8> m_code;
};

} // namespace signalbox
