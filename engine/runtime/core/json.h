#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace signalbox {

inline constexpr std::size_t maxPayloadBytes = std::size_t{1024} * 1024;
inline constexpr std::size_t maxPayloadDepth = 64;

/// A JSON value whose numbers stay text, so that 12345678901234567890123.10 keeps every digit.
/// Braces make an object: `Json{{"invoiceId", "inv-1"}, {"total", 100}}`.
class Json {
public:
    enum class Type : std::uint8_t { Null, Boolean, Number, String, Array, Object };
    struct Member;

    Json();
    Json(std::nullptr_t);
    Json(const char* text);
    Json(std::string text);
    Json(std::string_view text);
    Json(double number);
    Json(std::initializer_list<Member> members);
    template <std::integral Integer>
    Json(Integer value)
        : Json(std::same_as<Integer, bool> ? Type::Boolean : Type::Number,
               std::same_as<Integer, bool> ? std::string(value ? "true" : "false") : std::to_string(value)) {}
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    static Json object();
    static Json array(std::vector<Json> items = {});
    /// A number from its digits. Throws InvalidInput if JSON does not write a number that way.
    static Json number(std::string digits);
    static bool isNumberText(std::string_view text);

    /// Throws InvalidInput, with line and column, for broken JSON or NUL, and TooLarge past `maxDepth`.
    static Json parse(std::string_view text, std::size_t maxDepth = 2 * maxPayloadDepth);
    /// `parse` within the limits of an event's payload.
    static Json parsePayload(std::string_view text);

    Type type() const { return m_type; }
    /// "null", "boolean", "number", "string", "array" or "object".
    std::string_view typeName() const;
    bool isNull() const { return m_type == Type::Null; }
    bool isBoolean() const { return m_type == Type::Boolean; }
    bool isNumber() const { return m_type == Type::Number; }
    bool isString() const { return m_type == Type::String; }
    bool isArray() const { return m_type == Type::Array; }
    bool isObject() const { return m_type == Type::Object; }

    /// A string's characters, a number's digits, "true" or "false". Empty for the other types.
    const std::string& text() const { return m_text; }
    /// These throw InvalidInput for a value of another type.
    bool asBool() const;
    std::int64_t asInt() const;
    double asDouble() const;

    /// Empty unless this is an array, or an object.
    const std::vector<Json>& items() const;
    const std::vector<Member>& members() const;
    std::vector<std::string> keys() const;

    /// Of a repeated key the last counts, as in jsonb.
    const Json* find(std::string_view key) const;
    /// Null if there is no such member.
    const Json& operator[](std::string_view key) const;
    /// Throws InvalidInput if there is no such member.
    const Json& at(std::string_view key) const;

    /// Adds or replaces a member and returns it. Null becomes an object first.
    Json& set(std::string_view key, Json value);
    /// A member to change in place. It is added as null if there is none.
    Json& member(std::string_view key);
    /// Adds a member without looking for its key, for building a large object.
    void append(std::string key, Json value);
    void erase(std::string_view key);
    /// Appends an item. Null becomes an array first.
    void push(Json item);

    /// On one line, or with `indent` spaces per level.
    std::string dump(int indent = 0) const;

    /// Members compare in any order, numbers by their digits.
    bool operator==(const Json& other) const;

private:
    friend class JsonBuilder;
    struct Children;

    std::vector<Json>& ownItems();
    std::vector<Member>& ownMembers();
    Json(Type type, std::string text);
    void write(std::string& out, int indent, int level) const;

    Type m_type = Type::Null;
    std::string m_text;
    /// Apart, because most values have none: a list of numbers takes half the room.
    std::unique_ptr<Children> m_children;
};

struct Json::Member {
    std::string key;
    Json value;
};

} // namespace signalbox
