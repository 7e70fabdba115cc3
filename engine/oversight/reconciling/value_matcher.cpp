#include "signalbox/oversight/reconciling/log_lines.h"
#include "signalbox/oversight/reconciling/log_matcher.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <bitset>
#include <utility>
#include <vector>

namespace signalbox {
namespace {

constexpr std::size_t longestValue = 200;
constexpr std::size_t mostWordsInAValue = 8;

/// The length of the letter or digit at `at`, or 0. Beyond ASCII, all but spaces and punctuation counts as one.
std::size_t wordLetterAt(std::string_view text, std::size_t at) {
    if (at >= text.size())
        return 0;
    const auto first = static_cast<unsigned char>(text[at]);
    if (first < 0x80)
        return (first | 0x20U) - 'a' < 26U || first - unsigned{'0'} < 10U || first == '_' ? 1 : 0;
    const bool isPunctuation = first < 0xC3 || text.substr(at).starts_with("\xE2\x80");
    return isPunctuation ? 0 : std::max<std::size_t>(utf8CharacterLength(text.substr(at)), 1);
}

/// A hyphen, dot or @ between letters is inside a word, so that inv-1 is not found in inv-1-b, nor 10 in 10.0.0.1.
void splitIntoWords(std::string_view text, std::vector<std::string_view>& words) {
    words.clear();
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t start = at;
        while (const std::size_t length = wordLetterAt(text, at)) {
            at += length;
            if (at < text.size() && (text[at] == '-' || text[at] == '.' || text[at] == '@') &&
                wordLetterAt(text, at + 1) > 0)
                ++at;
        }
        if (at > start)
            words.push_back(text.substr(start, at - start));
    }
}

std::string_view fromTo(std::string_view first, std::string_view last) {
    return {first.begin(), last.end()};
}

class ValueMatcher : public LogMatcher {
public:
    explicit ValueMatcher(Candidates& candidates) {
        m_byValue.reserve(candidates.size());
        std::string room;
        for (Candidate& candidate : candidates) {
            candidate.value = std::string(unescaped(candidate.value, room));
            splitIntoWords(candidate.value, m_words);
            if (m_words.empty() || m_words.size() > mostWordsInAValue || candidate.value.size() > longestValue) {
                candidate.doubt = Candidate::Doubt::NoValue;
                continue;
            }
            const std::string_view sought = fromTo(m_words.front(), m_words.back());
            candidate.sibling = std::exchange(m_byValue[sought], &candidate);
            m_lengths.set(sought.size());
            m_mostWords = std::max(m_mostWords, m_words.size());
        }
    }

    void match(std::string_view line, const Found& found) override {
        splitIntoWords(line, m_words);
        for (std::size_t first = 0; first < m_words.size(); ++first) {
            for (std::size_t last = first; last < std::min(first + m_mostWords, m_words.size()); ++last) {
                const std::string_view text = fromTo(m_words[first], m_words[last]);
                const auto entry =
                    text.size() <= longestValue && m_lengths[text.size()] ? m_byValue.find(text) : m_byValue.end();
                if (entry == m_byValue.end())
                    continue;
                if (!entry->second->sibling)
                    found(*entry->second, static_cast<std::size_t>(text.data() - line.data()));
                else if (entry->second->doubt == Candidate::Doubt::None)
                    markAsShared(entry->second);
            }
        }
    }

private:
    static void markAsShared(Candidate* first) {
        for (Candidate* each = first; each; each = each->sibling)
            each->doubt = Candidate::Doubt::SharedValue;
    }

    boost::unordered_flat_map<std::string_view, Candidate*> m_byValue;
    std::bitset<longestValue + 1> m_lengths;
    std::size_t m_mostWords = 0;
    std::vector<std::string_view> m_words;
};

} // namespace

std::unique_ptr<LogMatcher> makeValueMatcher(Candidates& candidates) {
    return std::make_unique<ValueMatcher>(candidates);
}

} // namespace signalbox
