#include "signalbox/oversight/reconciling/log_matcher.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace signalbox {
namespace {

constexpr std::size_t originLength = 36;
constexpr std::size_t hashLength = 16;

bool continuesAName(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter >= 0x80;
}

/// Whether an effect key ends where `rest` begins. Another channel's name, a step or a suppression may go on from it.
bool endsAKey(std::string_view rest) {
    if (rest.empty() || continuesAName(rest[0]))
        return rest.empty();
    const auto word = std::find_if_not(rest.begin() + 1, rest.end(), continuesAName) - rest.begin();
    if (rest[0] == ':')
        return word == 1 || (!rest.substr(word).starts_with('/') && !rest.starts_with(":suppressed"));
    return rest[0] != '.' || word == 1;
}

/// Every id of a delivery has the UUID of its event or execution in it: msg_<UUID>_<hash>, or <UUID>:<channel>.
class IdMatcher : public LogMatcher {
public:
    explicit IdMatcher(Candidates& candidates) {
        m_byOrigin.reserve(candidates.size());
        for (Candidate& candidate : candidates) {
            const std::string_view origin = std::string_view(candidate.effectKey).substr(0, originLength);
            candidate.sibling = std::exchange(m_byOrigin[origin], &candidate);
        }
    }

    void match(std::string_view line, const Found& found) override {
        for (std::size_t dash = line.find('-', 8); dash != std::string_view::npos && dash + 28 <= line.size();
             dash = line.find('-', dash + 1)) {
            if (line[dash + 5] != '-' || line[dash + 10] != '-' || line[dash + 15] != '-')
                continue;
            std::array<char, originLength> origin{};
            std::ranges::transform(line.substr(dash - 8, originLength), origin.begin(), lowered);
            const auto entry = m_byOrigin.find(std::string_view(origin.data(), origin.size()));
            for (Candidate* each = entry == m_byOrigin.end() ? nullptr : entry->second; each; each = each->sibling) {
                if (names(line.substr(dash + 28), *each))
                    found(*each, dash - 8);
            }
        }
    }

private:
    static char lowered(char letter) { return static_cast<char>(std::tolower(static_cast<unsigned char>(letter))); }

    /// `rest` follows the UUID.
    static bool names(std::string_view rest, Candidate& candidate) {
        if (rest.starts_with(':')) {
            const std::string_view own = std::string_view(candidate.effectKey).substr(originLength);
            return rest.starts_with(own) && endsAKey(rest.substr(own.size()));
        }
        if (!rest.starts_with('_'))
            return false;
        const std::string_view hash = std::string_view(candidate.deliveryId).substr(originLength + 5);
        const auto [differs, matched] = std::ranges::mismatch(rest.substr(1), hash, {}, lowered);
        if (matched != hash.end() &&
            (differs == rest.end() || std::isxdigit(static_cast<unsigned char>(*differs)) == 0))
            candidate.doubt = Candidate::Doubt::CutShort;
        return matched - hash.begin() == hashLength;
    }

    boost::unordered_flat_map<std::string_view, Candidate*> m_byOrigin;
};

} // namespace

std::unique_ptr<LogMatcher> makeIdMatcher(Candidates& candidates) {
    return std::make_unique<IdMatcher>(candidates);
}

} // namespace signalbox
