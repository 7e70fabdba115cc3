#include "signalbox/oversight/queries/statement.h"

#include "signalbox/core/text.h"

#include <algorithm>
#include <regex>

namespace signalbox {

Statement::Statement(std::string_view source, Order order) {
    // Not Qt's own :names: each use would be a new parameter, and it reads quotes inside comments.
    static const std::regex token(R"(--[^\n]*|'[^']*'|::|:([a-z_]+)|\{order\}|\{beyond\})");
    const bool ascending = order == Order::Ascending;
    const char* copied = source.begin();
    for (std::cregex_iterator match(source.begin(), source.end(), token), end; match != end; ++match) {
        sql.append(std::exchange(copied, (*match)[0].second), (*match)[0].first);
        const std::string text = match->str();
        if ((*match)[1].matched) {
            const auto index = std::ranges::find(parameterNames, match->str(1)) - parameterNames.begin();
            if (index == std::ssize(parameterNames))
                parameterNames.push_back(match->str(1));
            sql += '$' + std::to_string(index + 1);
        } else if (text.starts_with('{')) {
            sql += text == "{order}" ? (ascending ? "asc" : "desc") : (ascending ? ">" : "<");
        } else if (!text.starts_with("--")) {
            sql += text;
        }
    }
    sql.append(copied, source.end());
}

std::vector<Parameter> Statement::bind(const NamedParameters& own, const NamedParameters& offered) const {
    for (const auto& [name, value] : own) {
        if (std::ranges::find(parameterNames, name) == parameterNames.end())
            throw std::logic_error("the query does not use :" + name);
    }
    std::vector<Parameter> values;
    for (const std::string& name : parameterNames) {
        if (!own.contains(name) && !offered.contains(name))
            throw std::logic_error("the query is not given :" + name);
        const Parameter& value = (own.contains(name) ? own : offered).at(name);
        // No stored text has a NUL or broken UTF-8, so text that does finds nothing.
        values.push_back(value ? Parameter(storableText(*value, std::string::npos)) : std::nullopt);
    }
    return values;
}

} // namespace signalbox
