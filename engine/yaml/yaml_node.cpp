#include "signalbox/yaml/yaml_node.h"

#include "signalbox/core/text.h"

#include <algorithm>
#include <charconv>

namespace signalbox {
namespace {

std::string subjectOf(const YamlNode& node) {
    return node.key.empty() ? "this" : inQuotes(node.key);
}

} // namespace

void YamlNode::fail(const std::string& message) const {
    throw LineError(line, message);
}

YamlNode* YamlNode::find(std::string_view name) {
    const auto found = std::ranges::find(children, name, &YamlNode::key);
    return !value.isObject() || found == children.end() ? nullptr : &*found;
}

YamlNode& YamlNode::required(std::string_view name) {
    if (YamlNode* found = find(name))
        return *found;
    fail(subjectOf(*this) + " needs the key " + inQuotes(name));
}

std::vector<YamlNode>& YamlNode::members(const std::vector<std::string>& allowed) {
    if (value.isNull())
        value = Json::object();
    if (!value.isObject())
        fail(subjectOf(*this) + " must be a map of `key: value` lines");
    for (const YamlNode& member : children) {
        if (!allowed.empty() && std::ranges::find(allowed, member.key) == allowed.end())
            member.fail("unknown key " + inQuotes(member.key) + suggestion(member.key, allowed));
    }
    return children;
}

std::vector<YamlNode*> YamlNode::items() {
    if (!value.isArray())
        return {this};
    std::vector<YamlNode*> result;
    for (YamlNode& child : children)
        result.push_back(&child);
    return result;
}

void YamlNode::preferText() {
    if (unquoted)
        value = *unquoted;
}

const std::string& YamlNode::text() {
    preferText();
    if (!value.isString() || value.text().empty())
        fail(subjectOf(*this) + (value.isObject() || value.isArray() ? " must be text" : " is empty"));
    return value.text();
}

bool YamlNode::boolean() const {
    if (!value.isBoolean())
        fail(subjectOf(*this) + " must be true or false");
    return value.asBool();
}

const std::string& YamlNode::oneOf(const std::vector<std::string>& choices) {
    if (std::ranges::count(choices, text()) == 0)
        fail(inQuotes(key) + " cannot be " + inQuotes(text()) + suggestion(text(), choices));
    return text();
}

std::string YamlNode::pointerToLine(int wanted) const {
    const auto after = std::ranges::find_if(children, [wanted](const YamlNode& child) { return child.line > wanted; });
    if (line >= wanted || after == children.begin())
        return {};
    const auto child = std::prev(after);
    return pointerSegment(value.isArray() ? std::to_string(child - children.begin()) : child->key) +
           child->pointerToLine(wanted);
}

int YamlNode::integer(int least, int most) const {
    const std::string& digits = value.text();
    int number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size() || number < least || number > most)
        fail(inQuotes(key) + " must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return number;
}

Duration YamlNode::duration() {
    const std::string& written = text();
    try {
        return parseDuration(written);
    } catch (const InvalidInput& error) {
        fail(error.what());
    }
}

Json YamlNode::toJson() const {
    Json result = value;
    for (const YamlNode& child : children) {
        if (value.isArray())
            result.push(child.toJson());
        else
            result.set(child.key, child.toJson());
    }
    return result;
}

int YamlNode::lineAt(std::string_view pointer) const {
    for (std::size_t i = 0; i < children.size(); ++i) {
        const std::string segment = pointerSegment(value.isArray() ? std::to_string(i) : children[i].key);
        if (pointer == segment || pointer.starts_with(segment + '/'))
            return children[i].lineAt(pointer.substr(segment.size()));
    }
    return line;
}

std::string pointerSegment(std::string_view key) {
    std::string segment = "/";
    for (const char letter : key)
        segment += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    return segment;
}

} // namespace signalbox
