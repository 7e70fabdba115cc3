#include "signalbox/events/schema/pattern.h"

#include "signalbox/core/errors.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

namespace signalbox {
namespace {

constexpr std::uint32_t patternHeapKibibytes = 32 * 1024;

std::string pcreMessage(int code) {
    std::array<PCRE2_UCHAR, 200> text{};
    pcre2_get_error_message(code, text.data(), text.size());
    return reinterpret_cast<const char*>(text.data());
}

} // namespace

Pattern::Pattern(std::string_view source) {
    int error = 0;
    PCRE2_SIZE offset = 0;
    // The options are those that make it read as JavaScript does, which JSON Schema asks for.
    m_code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source.data()), source.size(),
                               PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_ALT_BSUX | PCRE2_ALLOW_EMPTY_CLASS, &error,
                               &offset, nullptr),
                 pcre2_code_free);
    if (!m_code)
        throw InvalidInput("the regular expression is malformed: " + pcreMessage(error));
}

bool Pattern::occursIn(std::string_view text) const {
    const std::shared_ptr<pcre2_match_data> match(pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    const std::shared_ptr<pcre2_match_context> limits(pcre2_match_context_create(nullptr), pcre2_match_context_free);
    pcre2_set_heap_limit(limits.get(), patternHeapKibibytes);
    const int result = pcre2_match(m_code.get(), reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()),
                                   text.size(), 0, 0, match.get(), limits.get());
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        throw InvalidInput("cannot be checked against its pattern: " + pcreMessage(result));
    return result >= 0;
}

} // namespace signalbox
