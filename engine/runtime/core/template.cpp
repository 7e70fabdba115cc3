#include "signalbox/core/template.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <kainjow/mustache.hpp>

#include <algorithm>
#include <deque>

namespace signalbox {
namespace {

namespace mustache = kainjow::mustache;

// The library looks up placeholders and sections alike, but only a placeholder must have a value.
constexpr char placeholderMark = '$';
// It does not tell how much it has written, so text that a section may repeat is announced by a lookup of its size.
constexpr char literalMark = '\x01';
// The one way to write two opening braces, as in Go's templates.
constexpr std::string_view bracesTag = R"("{{")";

std::string_view withoutSpaces(std::string_view text) {
    const auto first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

struct ScannedTemplate {
    std::string marked;
    std::vector<std::string> paths;
};

// The library drops the line of only some tags that stand alone, so it is not shown where lines end.
constexpr char hiddenLineBreak = '\0';

void appendLiteral(std::string_view text, std::string& marked) {
    std::ranges::replace_copy(text, std::back_inserter(marked), '\n', hiddenLineBreak);
}

/// Widens a tag to its whole line, if it is alone there.
void takeLineOfLoneTag(std::string_view whole, std::string_view& before, std::string_view& after) {
    const auto tagAt = static_cast<std::size_t>(before.data() - whole.data()) + before.size();
    const std::size_t lineAt = whole.substr(0, tagAt).find_last_not_of(" \t") + 1;
    const std::size_t lineEnd = std::min(after.find_first_not_of(" \t\r"), after.size());
    if ((lineAt > 0 && whole[lineAt - 1] != '\n') || (lineEnd < after.size() && after[lineEnd] != '\n'))
        return;
    before.remove_suffix(tagAt - lineAt);
    after.remove_prefix(std::min(lineEnd + 1, after.size()));
}

ScannedTemplate scanTemplate(std::string_view source) {
    const std::string_view whole = source;
    ScannedTemplate result;
    int openSections = 0;
    for (auto start = source.find("{{"); start != std::string_view::npos; start = source.find("{{")) {
        const std::size_t braces = source.substr(start).starts_with("{{{") ? 3 : 2;
        const auto end = source.find(std::string(braces, '}'), start);
        if (end == std::string_view::npos)
            throw InvalidInput("the placeholder " + inQuotes(source.substr(start)) + " is not closed");
        const std::string_view tag = withoutSpaces(source.substr(start + braces, end - start - braces));
        if (tag.empty() || tag.front() == '>' || tag.front() == '=' || tag.find(literalMark) != tag.npos)
            throw InvalidInput("a template takes placeholders, sections and comments, but not {{" + std::string(tag) +
                               "}}");
        const char sigil = std::string_view("#^/!&").find(tag.front()) == std::string_view::npos ? '\0' : tag.front();
        const std::string path(withoutSpaces(tag.substr(sigil == '\0' ? 0 : 1)));
        if (openSections == 0 && sigil != '!' && sigil != '/' && tag != bracesTag)
            result.paths.push_back(path);
        const bool isInSection = openSections > 0;
        openSections += sigil == '#' || sigil == '^' ? 1 : sigil == '/' ? -1 : 0;
        if (openSections > 32)
            throw TooLarge("the template's sections are nested too deeply: the limit is 32");

        std::string_view before = source.substr(0, start);
        source.remove_prefix(end + braces);
        if (sigil != '\0' && sigil != '&')
            takeLineOfLoneTag(whole, before, source);
        if (isInSection && !before.empty())
            result.marked += std::string("{{&") + literalMark + std::to_string(before.size()) + "}}";
        appendLiteral(before, result.marked);
        result.marked += "{{";
        result.marked += sigil == '\0' || sigil == '&' ? std::string{'&', placeholderMark} : std::string{sigil};
        result.marked.append(path).append("}}");
    }
    appendLiteral(source, result.marked);
    return result;
}

mustache::mustache compiledTemplate(const std::string& marked) {
    mustache::mustache compiled(marked);
    if (!compiled.is_valid())
        throw InvalidInput("the template is malformed: " + compiled.error_message());
    return compiled;
}

[[noreturn]] void throwNoValue(const Json& scope, std::string_view path, bool isNull) {
    const std::string quoted = pathWithQuotes(scope, path);
    throw InvalidInput("the placeholder {{" + std::string(path) + "}} " + (isNull ? "is null" : "has no value") +
                       (quoted.empty() ? "" : ": did you mean {{" + quoted + "}}?"));
}

/// Serves the library from a Json. What it is handed for a section is only an index into `m_values`.
class JsonContext : public mustache::basic_context<std::string> {
public:
    JsonContext(const Json& scope, const ValueEscape& escape) : m_scopes{&scope}, m_escape(escape) {}

    void push(const mustache::data* data) override {
        m_scopes.push_back(data && data->is_string() ? m_values.at(std::stoul(data->string_value())) : nullptr);
    }
    void pop() override { m_scopes.pop_back(); }
    const mustache::data* get_partial(const std::string& /*name*/) const override { return nullptr; }

    const mustache::data* get(const std::string& name) const override {
        if (m_handedOut.size() > 100'000)
            throw TooLarge("the template repeats too often: the limit is 100,000 placeholders");
        // A section that prints nothing still costs its rounds, and one that finds nothing its lookups.
        if (m_values.size() > 200'000 || ++m_lookups > 1'000'000)
            throw TooLarge("the template's sections repeat too often: the limit is 200,000 rounds");
        if (name.starts_with(literalMark)) {
            count(std::stoul(name.substr(1)));
            return nullptr;
        }
        if (name.starts_with(placeholderMark)) {
            if (name.substr(1) == bracesTag)
                return &m_handedOut.emplace_back("{{");
            const Json* value = lookUp(name.substr(1));
            if (!value || value->isNull())
                throwNoValue(*m_scopes.front(), name.substr(1), value != nullptr);
            std::string text = value->isArray() || value->isObject() ? value->dump() : value->text();
            count(text.size());
            return &m_handedOut.emplace_back(m_escape ? m_escape(name.substr(1), text) : text);
        }
        const Json* value = lookUp(name);
        if (!value || value->isNull() || *value == Json(false))
            return nullptr;
        if (!value->isArray())
            return &m_handedOut.emplace_back(indexFor(*value));
        mustache::data& list = m_handedOut.emplace_back(mustache::data::type::list);
        for (const Json& item : value->items())
            list.push_back(indexFor(item));
        return &list;
    }

private:
    void count(std::size_t bytes) const {
        if ((m_bytes += bytes) > 4 * maxPayloadBytes)
            throw TooLarge("the message is too large: the limit is 4 MiB");
    }
    std::string indexFor(const Json& value) const {
        m_values.push_back(&value);
        return std::to_string(m_values.size() - 1);
    }
    /// The innermost scope that has the path's first part is the only one in which the rest is looked for.
    const Json* lookUp(const std::string& path) const {
        const std::string first = joinPath({splitPath(path).front()});
        for (auto scope = m_scopes.rbegin(); scope != m_scopes.rend(); ++scope) {
            if (*scope && path == ".")
                return *scope;
            if (*scope && valueAtPath(**scope, first))
                return valueAtPath(**scope, path);
        }
        return nullptr;
    }

    std::vector<const Json*> m_scopes;
    const ValueEscape& m_escape;
    mutable std::vector<const Json*> m_values;
    mutable std::deque<mustache::data> m_handedOut;
    mutable std::size_t m_bytes = 0;
    mutable std::size_t m_lookups = 0;
};

} // namespace

std::string renderText(std::string_view source, const Json& scope, const ValueEscape& escape) {
    if (source.find("{{") == std::string_view::npos)
        return std::string(source);
    JsonContext context(scope, escape);
    std::string text = compiledTemplate(scanTemplate(source).marked).render(context);
    std::ranges::replace(text, hiddenLineBreak, '\n');
    return text;
}

Json mapStrings(const Json& value, const std::function<Json(const std::string&)>& change) {
    if (value.isString())
        return change(value.text());
    Json result = value.isArray() ? Json::array() : value.isObject() ? Json::object() : value;
    for (const Json& item : value.items())
        result.push(mapStrings(item, change));
    for (const auto& [key, member] : value.members())
        result.append(key, mapStrings(member, change));
    return result;
}

Json renderValue(const Json& source, const Json& scope) {
    return mapStrings(source, [&](const std::string& text) -> Json {
        const auto path = lonePlaceholder(text);
        if (!path)
            return renderText(text, scope);
        if (const Json* value = valueAtPath(scope, *path))
            return *value;
        throwNoValue(scope, *path, false);
    });
}

std::optional<std::string> lonePlaceholder(std::string_view source) {
    if (!source.starts_with("{{") || !source.ends_with("}}"))
        return std::nullopt;
    const std::string_view path = withoutSpaces(source.substr(2, source.size() - 4));
    if (path.empty() || path.find_first_of("{}#^/!&") != std::string_view::npos)
        return std::nullopt;
    return std::string(path);
}

bool hasPlaceholder(const Json& value) {
    return value.text().find("{{") != std::string::npos || std::ranges::any_of(value.items(), hasPlaceholder) ||
           std::ranges::any_of(value.members(), [](const Json::Member& member) {
               return hasPlaceholder(member.key) || hasPlaceholder(member.value);
           });
}

std::vector<std::string> templatePaths(std::string_view source) {
    ScannedTemplate scanned = scanTemplate(source);
    compiledTemplate(scanned.marked);
    return std::move(scanned.paths);
}

} // namespace signalbox
