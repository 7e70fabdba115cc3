#include "signalbox/events/schema/prepared_schema.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/events/schema/schema_parts.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>
#include <set>

namespace signalbox {
namespace {

constexpr std::size_t mostSchemasPerValue = 10'000;

// A schema that refers to itself twice doubles its work with each level of the payload, which only a count can see.
thread_local std::size_t referencesLeft = 0;

std::string countReference(const Json& /*value*/) {
    if (referencesLeft == 0)
        throw InvalidInput("is too costly to check: the schema's references branch again at each of its levels");
    --referencesLeft;
    return {};
}

enum class Takes { Note, Rule, Count, Names, Schema, Schemas, SchemaOrSchemas, SchemaMap, Definitions, Reference };

const std::map<std::string, Takes>& schemaKeywords() {
    static const auto keywords = [] {
        std::map<std::string, Takes> all;
        const auto add = [&](Takes takes, std::string_view names) {
            for (const std::string& name : splitAt(names, ' '))
                all[name] = takes;
        };
        add(Takes::Note, "$schema $id $comment title description default examples readOnly writeOnly deprecated");
        add(Takes::Rule, "type enum const pattern format uniqueItems minimum maximum exclusiveMinimum "
                         "exclusiveMaximum multipleOf");
        add(Takes::Count, "minLength maxLength minItems maxItems minProperties maxProperties");
        add(Takes::Names, "required");
        add(Takes::Schema, "not if then else contains propertyNames additionalProperties additionalItems");
        add(Takes::Schemas, "allOf anyOf oneOf");
        add(Takes::SchemaOrSchemas, "items");
        add(Takes::SchemaMap, "properties patternProperties dependencies");
        add(Takes::Definitions, "definitions $defs");
        add(Takes::Reference, "$ref");
        return all;
    }();
    return keywords;
}

/// An InvalidInput that has its place in the schema already.
struct PlacedMistake : InvalidInput {
    using InvalidInput::InvalidInput;
};

class SchemaRewriter {
public:
    PreparedSchema rewriteAll(const Json& schema) {
        m_prepared.document.push(rewrite(schema, ""));
        Json targets = Json::object();
        for (const auto& [place, target] : m_references) {
            if (!m_rewritten.contains(target))
                throw InvalidInput("\"$ref\" points at no schema: " + inQuotes('#' + target), place + "/$ref");
            if (!targets.find(m_targetNames.at(target)))
                addRule(targets.set(m_targetNames.at(target), m_rewritten.at(target)), {countReference});
        }
        for (const auto& reference : m_references)
            costOf(reference.second);
        costOf("");
        m_prepared.document = Json{{"allOf", m_prepared.document}, {"definitions", targets}};
        return std::move(m_prepared);
    }

private:
    Json rewrite(const Json& schema, const std::string& place) {
        if (!schema.isObject() && !schema.isBoolean())
            throw PlacedMistake("a schema is an object, true or false, not " + std::string(schema.typeName()), place);
        Json result = Json::object();
        if (schema.isBoolean() && !schema.asBool())
            addRule(result, {[](const Json&) { return "is not allowed"; }});
        for (const Json::Member& member : schema.members()) {
            try {
                rewriteKeyword(schema, member.key, place, result);
            } catch (const PlacedMistake&) {
                throw;
            } catch (const InvalidInput& mistake) {
                throw PlacedMistake(mistake.what(), place + pointerStep(member.key));
            }
        }
        // Draft 7 ignores whatever stands beside a reference. Inside allOf both count.
        if (const auto reference = m_references.find(place); reference != m_references.end())
            append(result, "allOf", Json{{"$ref", "#/definitions/" + m_targetNames.at(reference->second)}});
        return m_rewritten[place] = result;
    }

    void rewriteKeyword(const Json& schema, const std::string& keyword, const std::string& parent, Json& result) {
        const Json& argument = schema[keyword];
        const std::string place = parent + pointerStep(keyword);
        const Takes takes = argumentKind(schema, keyword);
        const auto need = [&](bool holds, const char* what) {
            if (!holds)
                throw InvalidInput(inQuotes(keyword) + " takes " + what);
        };
        const auto child = [&](const Json& inner, const std::string& innerPlace) {
            static const std::set<std::string> sameValue{"allOf", "anyOf", "oneOf", "not",
                                                         "if",    "then",  "else",  "dependencies"};
            if (sameValue.contains(keyword))
                m_appliesInPlace.emplace(parent, innerPlace);
            return rewrite(inner, innerPlace);
        };

        if (takes == Takes::Rule) {
            addRule(result, valueRuleFor(keyword, argument));
        } else if (takes == Takes::Count) {
            const double count = argument.isNumber() ? argument.asDouble() : -1;
            need(count >= 0 && count < 1e18 && count == std::floor(count), "a whole number that is not negative");
            result.set(keyword, static_cast<std::int64_t>(count));
        } else if (takes == Takes::Names) {
            need(isListOfNames(argument), "a list of property names, beside \"properties\"");
            result.set(keyword, argument);
        } else if (takes == Takes::Schema || (takes == Takes::SchemaOrSchemas && !argument.isArray())) {
            result.set(keyword, child(argument, place));
        } else if (takes == Takes::Schemas || takes == Takes::SchemaOrSchemas) {
            need(!argument.items().empty(), "a list of at least one schema");
            for (std::size_t index = 0; index < argument.items().size(); ++index)
                append(result, keyword, child(argument.items()[index], place + '/' + std::to_string(index)));
        } else if (takes == Takes::SchemaMap || takes == Takes::Definitions) {
            need(argument.isObject(), "a map of names to schemas");
            Json schemas = Json::object();
            for (const Json::Member& member : argument.members()) {
                if (keyword == "patternProperties")
                    notePropertyPattern(member.key);
                const bool names = keyword == "dependencies" && isListOfNames(member.value);
                schemas.set(member.key, names ? member.value : child(member.value, place + pointerStep(member.key)));
            }
            if (takes == Takes::SchemaMap)
                result.set(keyword, schemas);
        } else if (takes == Takes::Reference) {
            need(argument.text() == "#" || argument.text().starts_with("#/"),
                 "a place in this schema, such as \"#/definitions/address\": nothing is fetched from elsewhere");
            const std::string target = pointerOfReference(argument.text());
            m_references[parent] = target;
            m_targetNames.emplace(target, "d" + std::to_string(m_targetNames.size()));
            m_appliesInPlace.emplace(parent, target);
        }
    }

    static Takes argumentKind(const Json& schema, const std::string& keyword) {
        if (keyword.starts_with("x-"))
            return Takes::Note;
        const auto found = schemaKeywords().find(keyword);
        if (found == schemaKeywords().end()) {
            std::vector<std::string> known;
            for (const auto& entry : schemaKeywords())
                known.push_back(entry.first);
            const std::string hint = suggestion(keyword, known);
            throw InvalidInput(inQuotes(keyword) + " is not a keyword of JSON Schema draft 7 that Signalbox checks" +
                               hint.substr(0, hint.find(" (valid")));
        }
        if ((keyword == "then" || keyword == "else") && !schema.find("if"))
            throw InvalidInput(inQuotes(keyword) + " would be ignored without \"if\"");
        if (keyword == "if" && !schema.find("then") && !schema.find("else"))
            throw InvalidInput(R"("if" would be ignored without "then" or "else")");
        if (keyword == "additionalItems" && !schema["items"].isArray())
            throw InvalidInput(R"("additionalItems" would be ignored unless "items" is a list)");
        return found->second;
    }

    static bool isListOfNames(const Json& value) {
        return value.isArray() && std::all_of(value.items().begin(), value.items().end(),
                                              [](const Json& name) { return name.isString(); });
    }

    static void append(Json& schema, std::string_view keyword, Json item) {
        Json list = schema[keyword];
        list.push(std::move(item));
        schema.set(keyword, std::move(list));
    }

    void addRule(Json& schema, ValueRule rule) {
        append(schema, PreparedSchema::rulesKeyword, m_prepared.rules.size());
        m_prepared.rules.push_back(std::move(rule));
    }

    void notePropertyPattern(const std::string& source) {
        m_prepared.hasPatternProperties = true;
        try {
            const std::regex asValijsonWill(source);
        } catch (const std::regex_error&) {
            throw InvalidInput("the regular expression " + inQuotes(source) + " is malformed");
        }
    }

    /// How many schemas this one applies to the same value.
    std::size_t costOf(const std::string& place) {
        const auto [visit, isNew] = m_costs.emplace(place, 0);
        if (!isNew && visit->second == 0)
            throw InvalidInput("\"$ref\" leads back to this schema for the same value, without end", place);
        if (!isNew)
            return visit->second;
        std::size_t cost = 1;
        for (auto [edge, end] = m_appliesInPlace.equal_range(place); edge != end; ++edge)
            cost += costOf(edge->second);
        if (cost > mostSchemasPerValue)
            throw TooLarge("through its references this applies more than " + std::to_string(mostSchemasPerValue) +
                               " schemas to one value, which is the limit",
                           place);
        return visit->second = cost;
    }

    PreparedSchema m_prepared;
    // All keyed by JSON Pointers into the user's schema.
    std::map<std::string, Json> m_rewritten;
    std::map<std::string, std::string> m_references;
    std::map<std::string, std::string> m_targetNames;
    std::multimap<std::string, std::string> m_appliesInPlace;
    /// Zero while it is being worked out.
    std::map<std::string, std::size_t> m_costs;
};

} // namespace

std::string pointerStep(std::string_view key) {
    std::string step = "/";
    for (const char& letter : key)
        step += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string_view(&letter, 1);
    return step;
}

void allowReferences(std::size_t count) {
    referencesLeft = count;
}

PreparedSchema prepareSchema(const Json& schema) {
    return SchemaRewriter().rewriteAll(schema);
}

} // namespace signalbox
