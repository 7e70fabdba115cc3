#include "signalbox/oversight/queries/where.h"

#include "signalbox/core/text.h"

#include <algorithm>
#include <array>
#include <map>

namespace signalbox::where {
namespace {

struct Token {
    /// A sign in its usual spelling, or a word with plain quotes. Empty at the end.
    std::string text;
    bool isSign = false;
    std::size_t at = 0;
    std::size_t length = 0;
};

/// Each with its usual spelling, the longer first. Chat programs and word processors make the odd ones.
constexpr std::array<std::pair<std::string_view, std::string_view>, 21> signs{
    {{"==", "="}, {"!=", "!="},  {"<>", "!="}, {"≠", "!="}, {"<=", "<="},   {"≤", "<="}, {">=", ">="},
     {"≥", ">="}, {"&&", "and"}, {"||", "or"}, {"=", "="},  {"<", "<"},     {">", ">"},  {"(", "("},
     {")", ")"},  {",", ","},    {" ", ""},    {"\t", ""},  {"\u00A0", ""}, {"\n", ""},  {"\r", ""}}};
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> quotes{
    {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"„", "“"}, {"‘", "’"}}};

template <typename Table>
auto beginningOf(std::string_view text, const Table& table) {
    const auto found = std::ranges::find_if(table, [&](const auto& entry) { return text.starts_with(entry.first); });
    return found == table.end() ? nullptr : &*found;
}

/// A quote opens only where a word or a key begins, so O'Brien needs none. Inside, two of them stand for one.
Token wordAt(std::string_view text, std::size_t from) {
    Token word{.text = {}, .at = from};
    std::size_t at = from;
    while (at < text.size() && !beginningOf(text.substr(at), signs)) {
        const auto* quote = at == from || text[at - 1] == '.' ? beginningOf(text.substr(at), quotes) : nullptr;
        if (!quote) {
            word.text += text[at++];
            continue;
        }
        word.text += '"';
        for (at += quote->first.size();; at += quote->second.size()) {
            const std::size_t end = text.find(quote->second, at);
            if (end == std::string_view::npos)
                throw Mistake("the quote is not closed", text.size(), 0);
            word.text += text.substr(at, end - at);
            at = end + quote->second.size();
            if (!text.substr(at).starts_with(quote->second))
                break;
            word.text += quote->second;
        }
        word.text += '"';
    }
    word.length = at - from;
    return word;
}

std::vector<Token> tokensOf(std::string_view text) {
    std::vector<Token> tokens;
    for (std::size_t at = 0; at < text.size();) {
        const auto* sign = beginningOf(text.substr(at), signs);
        const Token token = sign ? Token{std::string(sign->second), true, at, sign->first.size()} : wordAt(text, at);
        at += token.length;
        if (!token.text.empty())
            tokens.push_back(token);
    }
    tokens.push_back({{}, true, text.size(), 0});
    return tokens;
}

class Parser {
public:
    explicit Parser(std::string_view text) : m_tokens(tokensOf(text)) {}

    std::vector<Condition> whole() {
        std::vector<Condition> conditions = group(0);
        if (next().text == ",")
            fail("a comma stands only in a list such as in (a, b). Write 1,000.50 as 1000.50");
        if (!next().text.empty())
            fail("\"and\" or \"or\" must come before " + inQuotes(next().text) + ". Quote a value that has spaces");
        return conditions;
    }

private:
    const Token& next() const { return m_tokens[m_place]; }
    bool take(std::string_view text) {
        const bool isNext = lowerCase(next().text) == text;
        m_place += isNext ? 1 : 0;
        return isNext;
    }
    [[noreturn]] void fail(const std::string& message, Part wanted = Part::Other) const {
        throw Mistake(message, next().at, next().length, wanted, m_field);
    }

    std::vector<Condition> group(int depth) {
        std::vector<Condition> conditions = term(depth);
        for (bool hasAlternatives = false;;) {
            const Token joiner = next();
            const bool isAlternative = take("or");
            if (!isAlternative && !take("and"))
                return conditions;
            const std::vector<Condition> more = term(depth);
            if (isAlternative ? conditions.size() + more.size() > 2 : hasAlternatives)
                throw Mistake("beside \"and\", put what \"or\" joins in parentheses", joiner.at, joiner.length);
            if (isAlternative && conditions[0].field != more[0].field)
                throw Mistake("\"or\" joins conditions on one field, as in a route's filter", joiner.at, joiner.length);
            hasAlternatives = isAlternative;
            if (!isAlternative)
                conditions.insert(conditions.end(), more.begin(), more.end());
            for (const Json& entry : isAlternative ? more[0].entries.items() : std::vector<Json>())
                conditions[0].entries.push(entry);
        }
    }

    std::vector<Condition> term(int depth) {
        if (depth < 16 && take("(")) {
            std::vector<Condition> conditions = group(depth + 1);
            if (!take(")"))
                fail("the parenthesis is not closed");
            return conditions;
        }
        if (next().isSign)
            fail("a field must come here", Part::Field);
        m_field = next().text;
        const std::size_t at = m_tokens[m_place++].at;
        return {{m_field, at, entries()}};
    }

    Json entries() {
        static const std::map<std::string, std::string> comparisons{
            {">", "gt"}, {">=", "gte"}, {"<", "lt"}, {"<=", "lte"}};
        const auto only = [](const std::string& name, const Json& operand) {
            return Json::array({Json{{name, operand}}});
        };
        if (const auto comparison = comparisons.find(next().text); comparison != comparisons.end()) {
            ++m_place;
            const std::vector<Json> bound = value();
            return only(comparison->second, bound.back().isNumber() ? bound.back() : bound.front());
        }
        if (take("="))
            return Json::array(value());
        if (take("!="))
            return only("not", Json::array(value()));
        if (take("starts") && take("with"))
            return only("prefix", value().front());
        const bool isNegated = take("not");
        if (take("exists"))
            return only("exists", !isNegated);
        if (take("in"))
            return isNegated ? only("not", list()) : list();
        fail("after " + inQuotes(m_field) + " comes =, !=, <, <=, >, >=, in, not in, starts with, exists or not exists",
             Part::Operator);
    }

    Json list() {
        if (!take("("))
            fail("a list in parentheses must come here, such as (DE, AT)");
        std::vector<Json> values;
        do
            std::ranges::move(value(), std::back_inserter(values));
        while (take(","));
        if (!take(")"))
            fail("the list is not closed");
        return Json::array(values);
    }

    /// As text, and then as what else it may mean if it has no quotes: 4711 finds the number and "4711".
    std::vector<Json> value() {
        if (next().isSign)
            fail("a value must come here", Part::Value);
        const std::string& text = m_tokens[m_place++].text;
        if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
            return {text.substr(1, text.size() - 2)};
        if (Json::isNumberText(text) || text == "true" || text == "false" || text == "null")
            return {text, Json::parse(text)};
        return {text};
    }

    std::vector<Token> m_tokens;
    std::size_t m_place = 0;
    std::string m_field;
};

} // namespace

std::vector<Condition> parse(std::string_view text) {
    if (text.size() > longest)
        throw Mistake("a condition has at most 20,000 bytes", longest, text.size() - longest);
    return Parser(text).whole();
}

bool isMeant(std::string_view text) try {
    std::vector<Token> tokens = tokensOf(text);
    std::erase_if(tokens, [](const Token& token) { return token.text == "("; });
    // A URL is a text, though it has = in it.
    if (tokens.size() < 3 || tokens[0].isSign || tokens[0].text.find("://") != std::string::npos)
        return false;
    const std::string second = lowerCase(tokens[1].text + ' ' + tokens[2].text);
    return (tokens[1].isSign && second.find_first_of("=<>") == second.find_first_not_of('!')) ||
           second.starts_with("exists ") || second == "not exists" || second == "not in" || second == "starts with" ||
           (second.starts_with("in ") && text.find('(') != std::string_view::npos);
} catch (const Mistake&) {
    return text.find_first_of("=<>(") < text.find_first_of("\"'");
}

std::string written(const Json& value) {
    if (!value.isString())
        return value.dump();
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) ||
               std::string_view("-_.:@/+").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!value.text().empty() && std::ranges::all_of(value.text(), isPlain))
        return value.text();
    return '"' + joined(splitAt(value.text(), '"'), "\"\"") + '"';
}

std::string both(const std::string& first, const std::string& second) {
    const bool mayHaveOr = lowerCase(first).find(" or ") != std::string::npos || first.find("||") != std::string::npos;
    return first.empty() ? second : (mayHaveOr ? '(' + first + ')' : first) + " and " + second;
}

} // namespace signalbox::where
