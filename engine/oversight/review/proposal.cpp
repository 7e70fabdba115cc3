#include "signalbox/oversight/review/proposal.h"

#include "signalbox/core/path.h"
#include "signalbox/core/reflection.h"

#include <algorithm>
#include <map>
#include <set>

namespace signalbox {
namespace {

using Values = std::vector<const Json*>;

constexpr std::size_t mostProperties = 200;
constexpr std::size_t mostFilterable = 64;
constexpr std::size_t deepestProposal = 6;

class Proposer {
public:
    Json schemaOf(const Values& values, const std::vector<std::string>& path) {
        std::set<std::string> types;
        for (const Json* value : values)
            types.emplace(value->typeName());
        // Null alone says nothing of what else may come.
        if (types.empty() || types == std::set<std::string>{"null"})
            return Json::object();
        Json schema{{"type", types.size() == 1 ? Json(*types.begin()) : Json::array({types.begin(), types.end()})}};
        if (path.size() >= deepestProposal)
            return schema;
        if (types.contains("object"))
            addProperties(schema, values, path);
        if (types.contains("array"))
            addItems(schema, values, path);
        if (!types.contains("object") && !types.contains("array") && !path.empty())
            m_scalars.push_back(path);
        return schema;
    }

    /// The shallow ones first, as there is a limit.
    Json filterable() {
        std::ranges::stable_sort(m_scalars, {}, &std::vector<std::string>::size);
        Json fields = Json::object();
        for (const std::vector<std::string>& path : m_scalars) {
            std::string alias = joined(path, "_");
            std::erase_if(alias, [](char letter) { return letter == '[' || letter == ']' || letter == '{'; });
            const std::string dotted = joinPath(path);
            if (fields.members().size() < mostFilterable && !fields.find(alias) && std::ranges::count(path, "") == 0)
                fields.set(alias, splitPath(dotted) == path ? Json(dotted) : toJson(path));
        }
        return fields;
    }

private:
    void addProperties(Json& schema, const Values& values, std::vector<std::string> path) {
        std::vector<std::string> keys;
        std::map<std::string, Values> byKey;
        for (const Json* value : values) {
            for (const Json::Member& member : value->members()) {
                if (!byKey.contains(member.key))
                    keys.push_back(member.key);
                byKey[member.key].push_back(&member.value);
            }
        }
        // So many keys are data.
        if (keys.size() > mostProperties)
            return;
        path.emplace_back();
        for (const std::string& key : keys) {
            path.back() = key;
            if (path.size() == 1 && values.size() >= 10 && byKey[key].size() == values.size())
                schema.member("required").push(key);
            schema.member("properties").set(key, schemaOf(byKey[key], path));
        }
    }

    void addItems(Json& schema, const Values& values, std::vector<std::string> path) {
        Values items;
        for (const Json* value : values) {
            for (const Json& item : value->items())
                items.push_back(&item);
        }
        if (items.empty() || path.empty())
            return;
        path.back() += "[]";
        schema.set("items", schemaOf(items, path));
    }

    std::vector<std::vector<std::string>> m_scalars;
};

} // namespace

Json proposedEvent(const std::vector<Json>& payloads) {
    Values values;
    for (const Json& payload : payloads)
        values.push_back(&payload);
    Proposer proposer;
    Json definition{{"schema", proposer.schemaOf(values, {})}};
    if (Json fields = proposer.filterable(); !fields.members().empty())
        definition.set("filterable", std::move(fields));
    return definition;
}

std::vector<Json> storedPayloads(const Database& database, std::string_view event) {
    std::vector<Json> payloads;
    for (const Row row : database.query(
             "select payload from (select payload, sum(length(payload)) over (rows unbounded preceding) as bytes"
             " from (select payload::text from signalbox.event_log where name = $1 and erased is null order by "
             "emitted_at desc, seq desc "
             "limit 200) latest) counted"
             " where bytes <= 8000000",
             event))
        payloads.push_back(row[0].json());
    if (payloads.empty())
        throw NotFound("no event named " + inQuotes(event) + " is stored");
    return payloads;
}

} // namespace signalbox
