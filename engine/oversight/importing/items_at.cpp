#include "signalbox/oversight/importing/items_at.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/path.h"
#include "signalbox/core/text.h"

#include <algorithm>

namespace signalbox {
namespace {

/// Follows strings, brackets and keys, so that a document of any size takes no room.
class ItemsFilter {
public:
    explicit ItemsFilter(const std::string& path) {
        for (const std::string& key : splitPath(path))
            m_wanted.push_back(Json(key).dump());
    }

    bool hasFoundAny() const { return m_hasFoundAny; }

    bool keeps(char letter) {
        const bool wasInside = m_listDepth.has_value();
        if (m_inString) {
            m_inString = m_escaped || letter != '"';
            m_escaped = !m_escaped && letter == '\\';
            if (m_string.size() < longestKey)
                m_string += letter;
            return wasInside;
        }
        if (letter == '"') {
            m_inString = true;
            m_string = letter;
        } else if (letter == ':' && m_depth > 0 && m_depth <= m_keys.size()) {
            m_keys.back() = m_string;
        } else if (letter == '{' || letter == '[') {
            open(letter == '[');
        } else if ((letter == '}' || letter == ']') && m_depth > 0) {
            m_keys.resize(std::min(--m_depth, m_keys.size()));
            m_listDepth = m_listDepth == m_depth ? std::nullopt : m_listDepth;
        }
        return wasInside || m_listDepth || std::isspace(static_cast<unsigned char>(letter)) != 0;
    }

private:
    static constexpr std::size_t longestKey = 1024;

    void open(bool isList) {
        if (isList && m_depth == m_wanted.size() && m_keys == m_wanted) {
            m_listDepth = m_depth;
            m_hasFoundAny = true;
        }
        m_keys.resize(std::min(++m_depth, m_wanted.size()));
    }

    /// As JSON writes them. `m_keys` has the last of each open object, as deep as the path goes.
    std::vector<std::string> m_wanted;
    std::vector<std::string> m_keys;
    std::size_t m_depth = 0;
    std::optional<std::size_t> m_listDepth;
    std::string m_string;
    bool m_inString = false;
    bool m_escaped = false;
    bool m_hasFoundAny = false;
};

} // namespace

TextSource itemsAt(const std::string& path, TextSource text) {
    return [path, text = std::move(text), filter = ItemsFilter(path)]() mutable {
        for (std::string piece; !(piece = text()).empty();) {
            std::string kept;
            std::ranges::copy_if(piece, std::back_inserter(kept), [&](char letter) { return filter.keeps(letter); });
            if (!kept.empty())
                return kept;
        }
        if (!filter.hasFoundAny())
            throw InvalidInput("the file has no list at " + inQuotes(path));
        return std::string();
    };
}

std::string wrappedList(const Json& object) {
    for (const auto& [key, value] : object.members()) {
        if (!value.items().empty() && std::ranges::all_of(value.items(), &Json::isObject))
            return joinPath({key});
        if (const std::string inner = wrappedList(value); !inner.empty())
            return joinPath({key}) + '.' + inner;
    }
    return {};
}

} // namespace signalbox
