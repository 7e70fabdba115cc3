#include "signalbox/core/json.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace signalbox {
namespace {

void writeJsonString(std::string& out, std::string_view text) {
    out += '"';
    for (const char letter : text) {
        if (letter == '"' || letter == '\\')
            out.append(1, '\\').append(1, letter);
        else if (static_cast<unsigned char>(letter) >= 0x20)
            out += letter;
        else if (letter == '\n' || letter == '\r' || letter == '\t')
            out += letter == '\n' ? "\\n" : letter == '\r' ? "\\r" : "\\t";
        else
            out += fmt::format("\\u{:04x}", static_cast<int>(letter));
    }
    out += '"';
}

[[noreturn]] void throwWrongType(const Json& value, std::string_view wanted) {
    throw InvalidInput(fmt::format("expected {}, found {}", wanted, storableText(value.dump(), 80)));
}

} // namespace

struct Json::Children {
    std::vector<Json> items;
    std::vector<Member> members;
};

const std::vector<Json>& Json::items() const {
    static const std::vector<Json> none;
    return m_children ? m_children->items : none;
}

const std::vector<Json::Member>& Json::members() const {
    static const std::vector<Member> none;
    return m_children ? m_children->members : none;
}

std::vector<Json>& Json::ownItems() {
    if (!m_children)
        m_children = std::make_unique<Children>();
    return m_children->items;
}

std::vector<Json::Member>& Json::ownMembers() {
    ownItems();
    return m_children->members;
}

Json::Json() = default;
Json::Json(std::nullptr_t) {}
Json::Json(const char* text) : Json(Type::String, text) {}
Json::Json(std::string text) : Json(Type::String, std::move(text)) {}
Json::Json(std::string_view text) : Json(Type::String, std::string(text)) {}
Json::Json(std::initializer_list<Member> members) : m_type(Type::Object) {
    ownMembers() = members;
}
Json::Json(Type type, std::string text) : m_type(type), m_text(std::move(text)) {}
Json::Json(const Json& other)
    : m_type(other.m_type), m_text(other.m_text),
      m_children(other.m_children ? std::make_unique<Children>(*other.m_children) : nullptr) {}
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

// Through a copy, because `other` may be a part of this value.
Json& Json::operator=(const Json& other) {
    return *this = Json(other);
}

Json::Json(double number) : Json(Type::Number, fmt::format("{}", number)) {
    if (!std::isfinite(number))
        throw InvalidInput("JSON has no number " + m_text);
}

Json Json::object() {
    return Json(Type::Object, "");
}

Json Json::array(std::vector<Json> items) {
    Json result(Type::Array, "");
    result.ownItems() = std::move(items);
    return result;
}

Json Json::number(std::string digits) {
    if (!isNumberText(digits))
        throw InvalidInput(inQuotes(digits) + " is not a JSON number");
    return Json(Type::Number, std::move(digits));
}

bool Json::isNumberText(std::string_view text) {
    const auto skipOneOf = [&](std::string_view letters) {
        const bool found = !text.empty() && letters.find(text.front()) != std::string_view::npos;
        text.remove_prefix(found ? 1 : 0);
        return found;
    };
    const auto skipDigits = [&] {
        const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
        text.remove_prefix(count);
        return count > 0;
    };
    skipOneOf("-");
    if ((!skipOneOf("0") && !skipDigits()) || (skipOneOf(".") && !skipDigits()))
        return false;
    if (skipOneOf("eE")) {
        skipOneOf("+-");
        return skipDigits() && text.empty();
    }
    return text.empty();
}

std::string_view Json::typeName() const {
    constexpr std::array names{"null", "boolean", "number", "string", "array", "object"};
    return names.at(static_cast<std::size_t>(m_type));
}

bool Json::asBool() const {
    if (!isBoolean())
        throwWrongType(*this, "true or false");
    return m_text == "true";
}

std::int64_t Json::asInt() const {
    std::int64_t value = 0;
    const char* const end = m_text.data() + m_text.size();
    const auto parsed = std::from_chars(m_text.data(), end, value);
    if (!isNumber() || parsed.ec != std::errc() || parsed.ptr != end)
        throwWrongType(*this, "a whole number");
    return value;
}

double Json::asDouble() const {
    double value = 0;
    if (!isNumber() || std::from_chars(m_text.data(), m_text.data() + m_text.size(), value).ec != std::errc())
        throwWrongType(*this, "a number");
    return value;
}

std::vector<std::string> Json::keys() const {
    std::vector<std::string> result;
    result.reserve(members().size());
    for (const auto& member : members())
        result.push_back(member.key);
    return result;
}

const Json* Json::find(std::string_view key) const {
    const auto found = std::find_if(members().rbegin(), members().rend(), [&](auto& m) { return m.key == key; });
    return found == members().rend() ? nullptr : &found->value;
}

const Json& Json::operator[](std::string_view key) const {
    static const Json absent;
    const Json* found = find(key);
    return found ? *found : absent;
}

const Json& Json::at(std::string_view key) const {
    if (const Json* found = find(key))
        return *found;
    throw InvalidInput("there is no field " + inQuotes(key) + suggestion(key, keys()), std::string(key));
}

Json& Json::set(std::string_view key, Json value) {
    if (!isNull() && !isObject())
        throwWrongType(*this, "an object");
    m_type = Type::Object;
    if (const Json* found = find(key))
        return *const_cast<Json*>(found) = std::move(value);
    ownMembers().push_back({std::string(key), std::move(value)});
    return ownMembers().back().value;
}

Json& Json::member(std::string_view key) {
    const Json* found = find(key);
    return found ? *const_cast<Json*>(found) : set(key, {});
}

void Json::append(std::string key, Json value) {
    if (!isObject())
        set(key, std::move(value));
    else
        ownMembers().push_back({std::move(key), std::move(value)});
}

void Json::erase(std::string_view key) {
    std::erase_if(ownMembers(), [&](const Member& member) { return member.key == key; });
}

void Json::push(Json item) {
    if (!isNull() && !isArray())
        throwWrongType(*this, "an array");
    m_type = Type::Array;
    ownItems().push_back(std::move(item));
}

std::string Json::dump(int indent) const {
    std::string out;
    write(out, indent, 0);
    return out;
}

void Json::write(std::string& out, int indent, int level) const {
    if (isString())
        return writeJsonString(out, m_text);
    if (!isArray() && !isObject()) {
        out += isNull() ? std::string_view("null") : m_text;
        return;
    }
    const auto newLine = [&](int depth) {
        if (indent > 0)
            out.append(1, '\n').append(static_cast<std::size_t>(indent) * static_cast<std::size_t>(depth), ' ');
    };
    const std::size_t count = items().size() + members().size();
    out += isArray() ? '[' : '{';
    for (std::size_t i = 0; i < count; ++i) {
        out += i > 0 ? "," : "";
        newLine(level + 1);
        if (isObject()) {
            writeJsonString(out, members()[i].key);
            out += indent > 0 ? ": " : ":";
        }
        (isArray() ? items()[i] : members()[i].value).write(out, indent, level + 1);
    }
    if (count > 0)
        newLine(level);
    out += isArray() ? ']' : '}';
}

bool Json::operator==(const Json& other) const {
    return m_type == other.m_type && m_text == other.m_text && items() == other.items() &&
           members().size() == other.members().size() && std::ranges::all_of(members(), [&](const Member& member) {
               const Json* twin = other.find(member.key);
               return twin && *twin == (*this)[member.key];
           });
}

} // namespace signalbox
