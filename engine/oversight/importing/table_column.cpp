#include "signalbox/oversight/importing/table_column.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/path.h"
#include "signalbox/core/text.h"
#include "signalbox/oversight/importing/written_numbers.h"

#include <algorithm>
#include <map>

namespace signalbox {
namespace {

using Schemas = std::vector<const Json*>;

/// Adds a schema, and those that it refers to or combines.
void gather(const Json& schema, const Json& root, Schemas& all) {
    if (!schema.isObject() || std::ranges::count(all, &schema) > 0)
        return;
    all.push_back(&schema);
    if (const std::string& pointer = schema["$ref"].text(); pointer.starts_with("#/")) {
        if (const Json* target = valueAtPath(root, joinPath(splitAt(pointer.substr(2), '/'))))
            gather(*target, root, all);
    }
    for (const char* combination : {"allOf", "anyOf", "oneOf"}) {
        for (const Json& part : schema[combination].items())
            gather(part, root, all);
    }
}

/// The property that `name` stands for. None if there is none, or several that it could be.
std::optional<std::string> propertyFor(const std::string& name, const Schemas& schemas) {
    std::set<std::string> alike;
    for (const Json* schema : schemas) {
        for (const std::string& key : (*schema)["properties"].keys()) {
            if (key == name)
                return key;
            if (foldedName(key) == foldedName(name))
                alike.insert(key);
        }
    }
    return alike.size() == 1 ? std::optional(*alike.begin()) : std::nullopt;
}

std::set<std::string> typesOf(const Schemas& schemas) {
    std::set<std::string> types;
    for (const Json* schema : schemas) {
        types.insert((*schema)["type"].text());
        for (const Json& type : (*schema)["type"].items())
            types.insert(type.text());
        for (const Json& value : (*schema)["enum"].items())
            types.emplace(value.typeName());
        if (const Json* value = schema->find("const"))
            types.emplace(value->typeName());
    }
    types.erase("");
    return types;
}

} // namespace

std::string foldedName(std::string_view name) {
    std::string folded = lowerCase(name);
    std::erase_if(folded, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    return folded;
}

TableColumn::TableColumn(const std::string& heading, const Json& schema) {
    Schemas schemas;
    gather(schema, schema, schemas);
    m_keys = splitAt(heading, '.');
    // A heading such as "No." or "Max. weight" is no path.
    const auto isWord = [](const std::string& key) { return !key.empty() && key.front() != ' '; };
    if (propertyFor(heading, schemas) || !std::ranges::all_of(m_keys, isWord))
        m_keys = {heading};
    for (std::string& key : m_keys) {
        const std::optional<std::string> property = propertyFor(key, schemas);
        m_isInSchema = m_isInSchema && property;
        key = property.value_or(key);
        m_isRequired = false;
        for (const Json* outer : std::exchange(schemas, {})) {
            gather((*outer)["properties"][key], schema, schemas);
            m_isRequired = m_isRequired || std::ranges::count((*outer)["required"].items(), Json(key)) > 0;
        }
    }
    m_types = typesOf(schemas);
}

Json TableColumn::valueOf(const std::string& cell, std::optional<char> decimalMark) const {
    static const std::map<std::string, bool> truths{{"true", true}, {"yes", true},    {"y", true},   {"t", true},
                                                    {"1", true},    {"false", false}, {"no", false}, {"n", false},
                                                    {"f", false},   {"0", false}};
    if (m_types.empty() || takes("string"))
        return cell;
    const auto truth = truths.find(lowerCase(cell));
    if (takes("null") && lowerCase(cell) == "null")
        return {};
    if (takes("boolean") && truth != truths.end())
        return truth->second;
    if (takesNumbers())
        return writtenNumber(cell, decimalMark);
    if (takes("boolean"))
        throw InvalidInput(inQuotes(cell) + " is not true or false, yes or no, 1 or 0");
    return Json::parsePayload(cell);
}

void TableColumn::put(const std::string& cell, std::optional<char> decimalMark, Json& payload) const {
    if (cell.empty() && !(m_isRequired && takes("null")))
        return;
    Json* place = &payload;
    for (const std::string& key : m_keys)
        place = &place->member(key);
    *place = cell.empty() ? Json() : valueOf(cell, decimalMark);
}

} // namespace signalbox
