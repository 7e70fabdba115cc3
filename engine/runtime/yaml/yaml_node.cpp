#include "signalbox/yaml/yaml_node.h"

#include "signalbox/core/spelling.h"
#include "signalbox/core/text.h"

#include <algorithm>
#include <charconv>

namespace signalbox {
namespace {

std::string subjectOf(const YamlNode& node) {
    return node.key.empty() ? "this" : inQuotes(node.key);
}

/// The index of the child that a JSON Pointer begins with, which is then taken off the pointer.
std::optional<std::size_t> takeStep(const YamlNode& node, std::string_view& pointer) {
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const std::string segment = pointerSegment(node.value.isArray() ? std::to_string(i) : node.children[i].key);
        if (pointer == segment || pointer.starts_with(segment + '/')) {
            pointer.remove_prefix(segment.size());
            return i;
        }
    }
    return std::nullopt;
}

/// Returns whether it was a member of a map, and so could go without moving another.
bool eraseMember(YamlNode& node, std::string_view pointer) {
    const auto index = takeStep(node, pointer);
    if (!index || !pointer.empty())
        return index && eraseMember(node.children[*index], pointer);
    node.children.erase(node.children.begin() + static_cast<std::ptrdiff_t>(*index));
    return node.value.isObject();
}

} // namespace

void YamlFindings::add(const YamlPlace& place, const std::string& message, bool isWarning) {
    const auto isSame = [&](const Finding& other) { return other.place == place && other.message == message; };
    if (std::ranges::any_of(all, isSame) || (isWarning && all.size() - mistakes >= most))
        return;
    if (!isWarning && mistakes++ >= most)
        throw Full();
    all.push_back({place, message, isWarning, entry});
}

void YamlNode::fail(const std::string& message) const {
    throw LineError(place, message);
}

void YamlNode::complain(const std::string& message) const {
    if (!place.findings)
        fail(message);
    place.findings->add(place, message);
}

void YamlNode::warn(const std::string& message) const {
    if (place.findings)
        place.findings->add(place, message, true);
}

bool YamlNode::attempt(const std::function<void()>& check) const {
    try {
        withLine(check);
        return true;
    } catch (const LineError& error) {
        if (!place.findings)
            throw;
        place.findings->add(error.place, error.what());
        return false;
    }
}

std::optional<Json> YamlNode::checkedBy(const std::function<Json(const Json&)>& check) const {
    YamlNode rest = *this;
    for (bool isFirst = true;; isFirst = false) {
        try {
            Json result = check(rest.toJson());
            return isFirst ? std::optional(std::move(result)) : std::nullopt;
        } catch (const InvalidInput& error) {
            const std::string pointer = error.field().starts_with('/') ? error.field() : pointerSegment(error.field());
            const bool wasThere = eraseMember(rest, pointer);
            // What is missed later on may be what has been taken out.
            if (wasThere || isFirst)
                at(pointer).complain(error.what());
            if (!wasThere)
                return std::nullopt;
        }
    }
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
    const auto isUnknown = [&](const YamlNode& member) {
        return !allowed.empty() && std::ranges::count(allowed, member.key) == 0;
    };
    for (YamlNode& member : children) {
        if (!isUnknown(member))
            continue;
        member.complain("unknown key " + inQuotes(member.key) + suggestion(member.key, allowed));
        if (const auto meant = closestName(member.key, allowed); meant && !find(*meant))
            member.key = *meant;
    }
    std::erase_if(children, isUnknown);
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
        complain(subjectOf(*this) + " must be true or false");
    return value == Json(true);
}

const std::string& YamlNode::oneOf(const std::vector<std::string>& choices) {
    if (std::ranges::count(choices, text()) == 0)
        complain(inQuotes(key) + " cannot be " + inQuotes(text()) + suggestion(text(), choices));
    return text();
}

std::optional<std::string> YamlNode::pointerTo(const YamlPlace& wanted) const {
    for (std::size_t i = 0; i < children.size(); ++i) {
        if (const auto rest = children[i].pointerTo(wanted))
            return pointerSegment(value.isArray() ? std::to_string(i) : children[i].key) + *rest;
    }
    return place == wanted ? std::optional<std::string>("") : std::nullopt;
}

int YamlNode::integer(int least, int most) const {
    const std::string& digits = value.text();
    int number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size() || number < least || number > most)
        complain(inQuotes(key) + " must be a whole number from " + std::to_string(least) + " to " +
                 std::to_string(most));
    return number;
}

Duration YamlNode::duration() {
    const std::string& written = text();
    try {
        return parseDuration(written);
    } catch (const InvalidInput& error) {
        complain(error.what());
        return std::chrono::days(1);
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

const YamlNode& YamlNode::at(std::string_view pointer) const {
    const auto index = takeStep(*this, pointer);
    return index ? children[*index].at(pointer) : *this;
}

std::string pointerSegment(std::string_view key) {
    std::string segment = "/";
    for (const char letter : key)
        segment += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    return segment;
}

} // namespace signalbox
