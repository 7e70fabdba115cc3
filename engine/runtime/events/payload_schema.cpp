#include "signalbox/events/payload_schema.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/events/schema/prepared_schema.h"

#include <fmt/format.h>

// Without this valijson calls abort().
#define VALIJSON_USE_EXCEPTIONS 1
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/constraint_builder.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include <cmath>

namespace signalbox {
namespace {

using valijson::adapters::Adapter;
using valijson::adapters::NlohmannJsonAdapter;

// valijson matches property names with std::regex, which recurses for each character.
constexpr std::size_t longestPatternedName = 256;
constexpr std::size_t mostProblems = 100;

nlohmann::json toNlohmann(const Json& value, std::size_t longestName = std::string::npos) {
    nlohmann::json result = value.isObject() ? nlohmann::json::object() : nlohmann::json::array();
    for (const Json& item : value.items())
        result.push_back(toNlohmann(item, longestName));
    for (const Json::Member& member : value.members()) {
        if (member.key.size() > longestName)
            throw InvalidInput(fmt::format("has a property name of {} bytes, and the limit under "
                                           "\"patternProperties\" is {}",
                                           member.key.size(), longestName));
        result[member.key] = toNlohmann(member.value, longestName);
    }
    if (value.isObject() || value.isArray())
        return result;
    if (value.isString())
        return value.text();
    result = nlohmann::json::parse(value.dump(), nullptr, false);
    if (result.is_discarded())
        throw InvalidInput("has a number that is out of range: " + inQuotes(value.text()));
    // valijson reads every integer as a signed one.
    return result.is_number_unsigned() && result.get<std::int64_t>() < 0 ? nlohmann::json(result.get<double>())
                                                                         : result;
}

std::size_t valuesIn(const Json& value) {
    std::size_t count = 1;
    for (const Json& item : value.items())
        count += valuesIn(item);
    for (const Json::Member& member : value.members())
        count += valuesIn(member.value);
    return count;
}

Json fromAdapter(const Adapter& value, bool withContents) {
    if (value.isString())
        return value.asString();
    if (value.isBool())
        return value.asBool();
    if (value.isNumber())
        return value.isInteger() ? Json(value.getInteger()) : Json(value.getDouble());
    Json result = value.isObject() ? Json::object() : value.isArray() ? Json::array() : Json();
    if (withContents && value.isArray()) {
        value.applyToArray([&](const Adapter& item) {
            result.push(fromAdapter(item, true));
            return true;
        });
    } else if (withContents && value.isObject()) {
        // Json::set looks for the key each time, which is quadratic in a large object.
        std::vector<std::string> members;
        value.applyToObject([&](const std::string& key, const Adapter& member) {
            members.push_back(Json(key).dump() + ':' + fromAdapter(member, true).dump());
            return true;
        });
        result = Json::parse('{' + joined(members, ",") + '}');
    }
    return result;
}

class RulesConstraint : public valijson::constraints::PolyConstraint {
public:
    std::vector<ValueRule> rules;

    bool validate(const Adapter& target, const std::vector<std::string>& context,
                  valijson::ValidationResults* results) const override {
        for (const ValueRule& rule : rules) {
            const std::string problem = rule.problemWith(fromAdapter(target, rule.needsContents));
            if (problem.empty())
                continue;
            if (results)
                results->pushError(context, problem);
            return false;
        }
        return true;
    }

private:
    Constraint* cloneInto(void* memory) const override { return new (memory) RulesConstraint(*this); }
    std::size_t sizeOf() const override { return sizeof(RulesConstraint); }
};

class RulesBuilder : public valijson::ConstraintBuilder {
public:
    explicit RulesBuilder(const std::vector<ValueRule>& rules) : m_rules(rules) {}

    valijson::constraints::Constraint* make(const Adapter& positions) const override {
        auto constraint = std::make_unique<RulesConstraint>();
        positions.applyToArray([&](const Adapter& position) {
            constraint->rules.push_back(m_rules.at(position.asInteger()));
            return true;
        });
        return constraint.release();
    }

private:
    const std::vector<ValueRule>& m_rules;
};

/// Stands among the problems after those of one alternative.
constexpr const char* endOfAlternative = "";

/// Takes from `problems` what each alternative at `field` disliked, which is no problem on its own. The closest is the
/// one with the fewest problems. A wrong constant counts for many, since that is how alternatives are told apart.
SchemaProblem closestOfAlternatives(const std::string& field, bool fitsSeveral, std::vector<SchemaProblem>& problems) {
    std::optional<SchemaProblem> closest;
    std::size_t least = std::string::npos;
    std::size_t distance = 0;
    while (!problems.empty() && (problems.back().field + '/').starts_with(field + '/')) {
        const SchemaProblem problem = std::move(problems.back());
        problems.pop_back();
        if (problem.message == endOfAlternative)
            continue;
        distance += problem.field == field ? 100 : problem.message.starts_with("must be \"") ? 10 : 1;
        const bool isFirstOfIts = problems.empty() || problems.back().message == endOfAlternative ||
                                  !(problems.back().field + '/').starts_with(field + '/');
        if (isFirstOfIts && distance <= least) {
            closest = problem;
            least = distance;
        }
        distance = isFirstOfIts ? 0 : distance;
    }
    if (fitsSeveral)
        return {field, "fits more than one of the alternatives in \"oneOf\""};
    if (!closest || closest->field == field)
        return {field, "fits none of the alternatives that the schema allows"};
    return {closest->field, closest->message + " in the closest of the alternatives"};
}

/// Adds one of valijson's errors in Signalbox's words, unless it only says that an inner one happened.
void addProblem(const valijson::ValidationResults::Error& error, std::vector<SchemaProblem>& problems) {
    std::string field;
    for (std::size_t level = 1; level < error.context.size(); ++level)
        field += pointerStep(error.context[level].substr(1, error.context[level].size() - 2));
    const std::string& text = error.description;
    const auto mentions = [&](const char* word) { return text.find(word) != std::string::npos; };

    if (text.starts_with("Missing")) {
        const std::size_t name = text.find('\'') + 1;
        problems.push_back({field + pointerStep(text.substr(name, text.size() - name - 2)), "is required"});
    } else if (const std::size_t should = text.find(" should "); should < 7 && !text.starts_with("Target")) {
        problems.push_back({field, "must" + text.substr(should + 7, text.size() - should - 8)});
    } else if (std::islower(static_cast<unsigned char>(text[0])) != 0) {
        problems.push_back({field, text});
    } else if (mentions("associated with")) {
        return;
    } else if (mentions("anyOf") || mentions("oneOf") || mentions("exactly one")) {
        problems.push_back(closestOfAlternatives(field, mentions("exactly one"), problems));
    } else if (mentions("child schema")) {
        problems.push_back({field, endOfAlternative});
    } else if (mentions("'contains'")) {
        problems.push_back({field, "must have an item that fits \"contains\""});
    } else if (mentions("'not'")) {
        problems.push_back({field, "fits what \"not\" forbids"});
    }
}

} // namespace

struct PayloadSchema::Compiled {
    valijson::Schema schema;
    std::size_t longestName = std::string::npos;
};

PayloadSchema::PayloadSchema(const Json& schema) {
    const PreparedSchema prepared = prepareSchema(schema);
    auto compiled = std::make_shared<Compiled>();
    if (prepared.hasPatternProperties)
        compiled->longestName = longestPatternedName;
    try {
        const nlohmann::json document = toNlohmann(prepared.document);
        valijson::SchemaParser parser(valijson::SchemaParser::kDraft7);
        parser.addConstraintBuilder(PreparedSchema::rulesKeyword, new RulesBuilder(prepared.rules));
        parser.populateSchema(NlohmannJsonAdapter(document), compiled->schema);
    } catch (const std::exception& error) {
        throw InvalidInput(std::string("the schema is malformed: ") + error.what());
    }
    m_compiled = std::move(compiled);
}

std::vector<SchemaProblem> PayloadSchema::problems(const Json& payload) const {
    valijson::ValidationResults results;
    try {
        const nlohmann::json document = toNlohmann(payload, m_compiled->longestName);
        allowReferences(100'000 + 10 * valuesIn(payload));
        if (valijson::Validator().validate(m_compiled->schema, NlohmannJsonAdapter(document), &results))
            return {};
    } catch (const InvalidInput& uncheckable) {
        return {{"", uncheckable.what()}};
    }
    std::vector<SchemaProblem> found;
    for (auto error = results.begin(); error != results.end() && found.size() < 100 * mostProblems; ++error)
        addProblem(*error, found);
    std::erase_if(found, [](const SchemaProblem& problem) { return problem.message == endOfAlternative; });
    found.resize(std::min(found.size(), mostProblems));
    if (found.empty())
        found.push_back({"", "has a property name or an item that the schema does not allow"});
    return found;
}

void PayloadSchema::check(const Json& payload, std::string_view eventName) const {
    const std::vector<SchemaProblem> found = problems(payload);
    if (found.empty())
        return;
    const std::string field = storableText(found[0].field, 300);
    throw SchemaViolation(fmt::format("the payload does not fit the schema of {}: {} {}", inQuotes(eventName),
                                      field.empty() ? "it" : field, found[0].message),
                          field);
}

} // namespace signalbox
