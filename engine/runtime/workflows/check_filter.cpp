#include "signalbox/workflows/check_filter.h"

#include "signalbox/core/reflection.h"
#include "signalbox/core/template.h"

#include <algorithm>
#include <cmath>

namespace signalbox {
namespace {

struct FilterField {
    const std::string& name;
    std::vector<std::string> types;

    bool takes(std::string_view type) const { return std::ranges::count(types, type) > 0; }

    void checkValue(const YamlNode& node) const {
        const Json& value = node.value;
        const bool isWhole = value.isNumber() && std::strtold(value.text().c_str(), nullptr) ==
                                                     std::floor(std::strtold(value.text().c_str(), nullptr));
        if (takes(value.typeName()) || (isWhole && takes("integer")) || hasPlaceholder(value))
            return;
        const std::string kind = value.isNull()     ? "null"
                                 : value.isArray()  ? "a list"
                                 : value.isObject() ? "an object"
                                                    : "a " + std::string(value.typeName());
        node.complain("the filter field " + inQuotes(name) + " takes " + joined(types, " or ") + ", but " +
                      storableText(node.toJson().dump(), 80) + " is " + kind);
    }

    void checkOperator(YamlNode& operand) const {
        const auto need = [&](bool holds, const char* what) {
            if (!holds)
                operand.complain(inQuotes(operand.key) + " in the filter field " + inQuotes(name) + " takes " + what +
                                 ", not " + storableText(operand.toJson().dump(), 80));
            return holds;
        };
        const Json& value = operand.value;
        if (operand.key == "exists") {
            need(value.isBoolean() || hasPlaceholder(value), "true or false");
        } else if (operand.key == "not") {
            need(!operand.items().empty(), "a value or a list of values");
            for (const YamlNode* unwanted : operand.items())
                checkValue(*unwanted);
        } else if (operand.key == "prefix") {
            if (need(value.isString(), "a string"))
                checkValue(operand);
        } else if (need(value.isNumber() || value.isString(), "a number or a string") &&
                   !(value.isNumber() && takes("integer"))) {
            checkValue(operand);
        }
    }
};

} // namespace

void checkFilterField(YamlNode& field, const Json& types) {
    const std::vector<YamlNode*> entries = field.items();
    if (entries.empty() || entries.size() > 1000 ||
        std::ranges::any_of(entries, [](const YamlNode* entry) { return entry->toJson() == Json::object(); }))
        return field.complain("the filter field " + inQuotes(field.key) +
                              " needs between 1 and 1000 entries, each a value or an operator");
    const FilterField checked{field.key, fromJson<std::vector<std::string>>(types)};
    for (YamlNode* entry : entries) {
        if (!entry->value.isObject()) {
            checked.checkValue(*entry);
            continue;
        }
        for (YamlNode& operand : entry->members({"gt", "gte", "lt", "lte", "prefix", "not", "exists"}))
            checked.checkOperator(operand);
    }
}

} // namespace signalbox
