#include "signalbox/core/path.h"

#include <algorithm>
#include <charconv>

namespace signalbox {
namespace {

const Json* valueAtKey(const Json& value, const std::string& key) {
    std::size_t index = 0;
    const char* const end = key.data() + key.size();
    if (value.isArray() && std::from_chars(key.data(), end, index).ptr == end && index < value.items().size())
        return &value.items()[index];
    return value.find(key);
}

} // namespace

std::vector<std::string> splitPath(std::string_view path) {
    std::vector<std::string> keys;
    for (;;) {
        const std::size_t quote = path.starts_with('"') ? path.find('"', 1) : std::string_view::npos;
        const bool isQuoted = quote != std::string_view::npos && (quote + 1 == path.size() || path[quote + 1] == '.');
        const std::size_t end = isQuoted ? quote + 1 : std::min(path.find('.'), path.size());
        keys.emplace_back(isQuoted ? path.substr(1, quote - 1) : path.substr(0, end));
        if (end == path.size())
            return keys;
        path.remove_prefix(end + 1);
    }
}

std::string joinPath(const std::vector<std::string>& keys) {
    std::string path;
    for (const std::string& key : keys)
        path += (&key == keys.data() ? "" : ".") + (key.find('.') == std::string::npos ? key : '"' + key + '"');
    return path;
}

Json keysOfField(std::string_view field) {
    Json keys = Json::array();
    for (std::string key : splitPath(field)) {
        int lists = 0;
        for (; key.ends_with("[]"); ++lists)
            key.resize(key.size() - 2);
        keys.push(key);
        for (; lists > 0; --lists)
            keys.push({});
    }
    return keys;
}

const Json* valueAtPath(const Json& scope, std::string_view path) {
    const Json* value = &scope;
    for (const std::string& key : splitPath(path))
        value = value ? valueAtKey(*value, key) : nullptr;
    return value;
}

std::string pathWithQuotes(const Json& scope, std::string_view path) {
    const Json* value = &scope;
    std::vector<std::string> keys;
    std::string begun;
    for (const std::string& part : splitPath(path)) {
        if (const Json* inner = valueAtKey(*value, begun + part)) {
            value = inner;
            keys.push_back(begun + part);
            begun.clear();
        } else {
            begun += part + '.';
        }
    }
    return begun.empty() && keys != splitPath(path) ? joinPath(keys) : "";
}

} // namespace signalbox
