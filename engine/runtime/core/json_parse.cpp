#include "signalbox/core/errors.h"
#include "signalbox/core/json.h"
#include "signalbox/core/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace signalbox {

/// Builds a Json from nlohmann's SAX events, which are the one place where it hands over a number's digits.
class JsonBuilder {
public:
    explicit JsonBuilder(std::size_t maxDepth) : m_maxDepth(maxDepth) {}

    Json take() { return std::move(m_root); }

    bool null() { return add(Json()); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double /*rounded*/, std::string digits) {
        // The lexer writes the decimal point of the C locale in force, which Qt sets from the environment.
        if (const auto point = digits.find_first_not_of("0123456789+-eE"); point != std::string::npos)
            digits[point] = '.';
        return add(Json(Json::Type::Number, std::move(digits)));
    }
    bool string(const std::string& text) { return add(withoutNul(text)); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) { return open(Json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(const std::string& name) {
        m_open.back().ownMembers().push_back({withoutNul(name), Json()});
        return true;
    }
    static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const std::exception& error) {
        std::string_view message = error.what();
        message.remove_prefix(message.find("] ") + 2);
        constexpr std::string_view lead = "parse error";
        const std::string rest =
            message.starts_with(lead) ? std::string(message.substr(lead.size())) : ": " + std::string(message);
        throw InvalidInput("invalid JSON" + storableText(rest, 300));
    }

private:
    static const std::string& withoutNul(const std::string& text) {
        if (text.find('\0') != std::string::npos)
            throw InvalidInput("the JSON contains a NUL character (\\u0000), which PostgreSQL cannot store");
        return text;
    }

    bool add(Json value) {
        if (m_open.empty())
            m_root = std::move(value);
        else if (m_open.back().isArray())
            m_open.back().ownItems().push_back(std::move(value));
        else
            m_open.back().ownMembers().back().value = std::move(value);
        return true;
    }
    bool open(Json container) {
        if (m_open.size() == m_maxDepth)
            throw TooLarge(fmt::format("the JSON is nested too deeply: the limit is {} levels", m_maxDepth));
        m_open.push_back(std::move(container));
        return true;
    }
    bool close() {
        Json finished = std::move(m_open.back());
        m_open.pop_back();
        return add(std::move(finished));
    }

    std::size_t m_maxDepth;
    std::vector<Json> m_open;
    Json m_root;
};

Json Json::parse(std::string_view text, std::size_t maxDepth) {
    // nlohmann would take a NUL byte for the end of the input and drop the rest.
    if (text.find('\0') != std::string_view::npos)
        throw InvalidInput("the JSON contains a NUL byte, which PostgreSQL cannot store");
    JsonBuilder builder(maxDepth);
    nlohmann::json::sax_parse(text, &builder);
    return builder.take();
}

Json Json::parsePayload(std::string_view text) {
    if (text.size() > maxPayloadBytes)
        throw TooLarge(fmt::format("the payload is too large: {} bytes, and the limit is 1 MiB", text.size()));
    return parse(text, maxPayloadDepth);
}

} // namespace signalbox
