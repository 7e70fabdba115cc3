#include "signalbox/oversight/queries/field_compiler.h"

#include "signalbox/core/path.h"
#include "signalbox/oversight/queries/fields.h"
#include "signalbox/oversight/queries/where.h"

#include <algorithm>

namespace signalbox {
namespace {

constexpr std::size_t mostColumns = 20;

struct LocatedField {
    /// "payload", "metadata" or "reply", or for * "either" of the first two.
    std::string source = "payload";
    Json keys = Json::array();
    /// The keys for those event names where it is an alias of another path.
    Json byName = Json::object();
};

class Compilation {
public:
    Compilation(Reader& reader, const std::optional<std::string>& eventName)
        : m_reader(reader), m_eventName(eventName), m_known(reader, eventName) {}

    Parameter conditions(const std::string& text) const {
        std::map<std::string, std::vector<std::string>> bySource;
        for (const where::Condition& condition : where::parse(text)) {
            const LocatedField field = locate(condition.field, condition.at);
            const auto on = [&](const Json& keys) { return predicate(condition.field, keys, condition.entries); };
            std::string named;
            std::string others;
            for (const auto& [name, keys] : field.byName.members()) {
                named += "$name == " + Json(name).dump() + " && " + on(keys) + " || ";
                others += "$name != " + Json(name).dump() + " && ";
            }
            bySource[named.empty() ? field.source : "named"].push_back('(' + named + others + on(field.keys) + ')');
        }
        std::vector<Parameter> paths;
        for (const char* source : {"payload", "named", "metadata", "either", "reply"})
            paths.push_back(bySource.contains(source) ? Parameter("strict " + joined(bySource[source], " && "))
                                                      : std::nullopt);
        return toParameter(paths);
    }

    Parameter columns(const std::vector<std::string>& fields) const {
        if (fields.size() > mostColumns)
            throw TooLarge("a list shows at most 20 fields as columns");
        Json compiled;
        for (const std::string& name : fields) {
            if (name.ends_with('*'))
                throw InvalidInput("a column shows one field, so it cannot be " + inQuotes(name));
            const LocatedField field = locate(name, 0);
            compiled.set(name, {{"source", field.source}, {"path", field.keys}, {"by_name", field.byName}});
        }
        return compiled.dump();
    }

private:
    std::string predicate(const std::string& field, const Json& keys, const Json& entries) const {
        return readRow(m_reader, PredicateQuery{field, keys, entries}).value().predicate;
    }

    LocatedField locate(const std::string& written, std::size_t at) const {
        LocatedField field = pathOf(written);
        for (const auto& [name, keys] : m_known.meaningsOf(written)) {
            if (m_eventName)
                field.keys = keys;
            else if (keys != field.keys)
                field.byName.set(name, keys);
        }
        if (m_known.has(written))
            return field;
        const std::string exists = "strict " + predicate(written, field.keys, Json{{"exists", true}});
        if (!readRow(m_reader, IsStoredQuery{field.source, exists, m_eventName}).value().isStored)
            throw where::Mistake("no schema and no stored event" + (m_eventName ? " named " + *m_eventName : "") +
                                     " has the field " + inQuotes(written) + m_known.suggestionFor(written),
                                 at, written.size());
        return field;
    }

    LocatedField pathOf(const std::string& written) const {
        for (const std::string source : {"payload", "metadata", "reply"}) {
            if (written.starts_with(source + '.'))
                return withKeys({source}, written.substr(source.size() + 1));
        }
        return withKeys({written == "*" ? "either" : "payload"}, written);
    }

    LocatedField withKeys(LocatedField field, const std::string& path) const {
        std::string sofar = field.source == "payload" ? "" : field.source;
        const Json keys = keysOfField(path);
        for (const Json& key : keys.items()) {
            const bool isNumber = key.text().size() < 9 && Json::isNumberText(key.text()) &&
                                  key.text().find_first_not_of("0123456789") == std::string::npos;
            const bool isElement = key.isNull() || (isNumber && m_known.has(sofar + "[]"));
            sofar = isElement ? sofar + "[]" : fieldBelow(sofar, key.text());
            field.keys.push(key.text() == "*" && path.ends_with('*') ? Json{{"depth", "any"}}
                            : isElement && isNumber                  ? Json::number(key.text())
                                                                     : key);
        }
        return field;
    }

    Reader& m_reader;
    std::optional<std::string> m_eventName;
    KnownFields m_known;
};

} // namespace

FieldCompiler::Compiled FieldCompiler::compile(Reader& reader, const Request& request) {
    if (!request.where && request.columns.empty())
        return {};
    const std::lock_guard lock(m_mutex);
    if (request != m_request) {
        const Compilation compilation(reader, request.eventName);
        m_compiled = {request.where ? compilation.conditions(*request.where) : std::nullopt,
                      request.columns.empty() ? std::nullopt : compilation.columns(request.columns)};
        m_request = request;
    }
    return m_compiled;
}

} // namespace signalbox
