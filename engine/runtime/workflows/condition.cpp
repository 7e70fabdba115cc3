#include "signalbox/workflows/condition.h"

#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/tasks/filter_template.h"

#include <algorithm>
#include <charconv>
#include <compare>

namespace signalbox {
namespace {

std::vector<Json> asList(const Json& value) {
    return value.isArray() ? value.items() : std::vector<Json>(1, value);
}

/// Exact for every 64-bit integer.
long double numberOf(const Json& value) {
    long double number = 0;
    std::from_chars(value.text().data(), value.text().data() + value.text().size(), number);
    return number;
}

std::partial_ordering compared(const Json& value, const Json& operand) {
    if (value.type() != operand.type() || value.isArray() || value.isObject())
        return std::partial_ordering::unordered;
    return value.isNumber() ? numberOf(value) <=> numberOf(operand) : value.text() <=> operand.text();
}

bool meets(const Json& value, const std::string& operation, const Json& operand) {
    if (operation == "prefix")
        return value.isString() && value.text().starts_with(operand.text());
    const std::partial_ordering order = compared(value, operand);
    return operation == "gt"    ? std::is_gt(order)
           : operation == "gte" ? std::is_gteq(order)
           : operation == "lt"  ? std::is_lt(order)
                                : std::is_lteq(order);
}

bool entryHolds(const Json& entry, const Json* found) {
    std::vector<Json> values = found ? asList(*found) : std::vector<Json>();
    const auto hasValue = [&](const Json& wanted) {
        return std::ranges::any_of(values, [&](const Json& value) { return std::is_eq(compared(value, wanted)); });
    };
    if (!entry.isObject())
        return hasValue(entry);
    if (const Json* wanted = entry.find("exists"); wanted && wanted->asBool() == values.empty())
        return false;
    if (const Json* unwanted = entry.find("not");
        unwanted && (!found || std::ranges::any_of(asList(*unwanted), hasValue)))
        return false;
    bool needsOne = false;
    for (const Json::Member& bound : entry.members()) {
        if (bound.key == "exists" || bound.key == "not")
            continue;
        needsOne = true;
        std::erase_if(values, [&](const Json& value) { return !meets(value, bound.key, bound.value); });
    }
    return !needsOne || !values.empty();
}

void checkEntry(YamlNode& entry) {
    if (entry.value.isArray() || (entry.value.isObject() && entry.children.empty()))
        entry.fail("an entry is a value, or operators such as {lt: 50}");
    if (!entry.value.isObject())
        return;
    for (YamlNode& bound : entry.members({"gt", "gte", "lt", "lte", "prefix", "not", "exists"})) {
        if (bound.key == "exists")
            bound.boolean();
        else if (bound.key == "prefix")
            bound.text();
        else if (bound.key != "not" && !bound.value.isNumber() && !bound.value.isString())
            bound.fail(inQuotes(bound.key) + " takes a number or a string");
    }
}

/// Where a path has one of a few known values, any other is a slip.
void checkKnownValues(const YamlNode& entry, const std::string& path, const std::vector<std::string>& known) {
    for (const YamlNode& inner : entry.children) {
        if (inner.key == "not" || entry.value.isArray())
            checkKnownValues(inner, path, known);
    }
    if (!entry.value.isArray() && !entry.value.isObject() && !hasPlaceholder(entry.value) &&
        std::ranges::count(known, entry.value.text()) == 0)
        entry.complain(path + " is never " + inQuotes(entry.value.text()) + suggestion(entry.value.text(), known));
}

} // namespace

Json compileCondition(YamlNode& condition, const ScopeShape& scope) {
    if (!condition.value.isObject()) {
        std::string path = lonePlaceholder(condition.text()).value_or(condition.text());
        if (path.find_first_of(" =<>!") != std::string::npos)
            condition.fail(inQuotes(condition.key) +
                           " takes one path, like steps.payment.timed_out, and no expression. "
                           "To compare, write {event.payload.total: [{gt: 100}]}");
        checkScopePath(condition, path, scope);
        return path;
    }
    if (condition.children.empty())
        condition.fail(inQuotes(condition.key) + " needs at least one path");
    for (YamlNode& path : condition.members()) {
        checkScopePath(path, path.key, scope);
        if (path.items().empty())
            path.fail(inQuotes(path.key) + " needs at least one entry");
        for (YamlNode* entry : path.items())
            checkEntry(*entry);
        if (const Json* shape = valueAtPath(scope.names, path.key);
            shape && shape->isString() && path.key.starts_with("steps."))
            checkKnownValues(path, path.key, splitAt(shape->text(), ' '));
    }
    checkTemplate(condition, scope);
    return condition.toJson();
}

bool conditionHolds(const Json& condition, const Json& scope) {
    if (condition.isString()) {
        const Json* value = valueAtPath(scope, condition.text());
        return value && !value->isNull() && *value != Json(false) && *value != Json("") && *value != Json::array();
    }
    return std::ranges::all_of(condition.members(), [&](const Json::Member& path) {
        const Json* found = valueAtPath(scope, path.key);
        return std::ranges::any_of(asList(renderFilter(path.value, scope)),
                                   [&](const Json& entry) { return entryHolds(entry, found); });
    });
}

std::string describeCondition(const Json& condition) {
    return condition.isString() ? condition.text() : storableText(condition.dump(), 200);
}

} // namespace signalbox
