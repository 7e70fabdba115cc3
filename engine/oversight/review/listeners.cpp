#include "signalbox/oversight/review/listeners.h"

#include "signalbox/core/template.h"
#include "signalbox/database/sql_files.h"

#include <algorithm>

namespace signalbox {
namespace {

std::string proposedName(const Json& section, const std::string& present) {
    for (const auto& [name, entry] : section.members()) {
        if (entry["renamed_from"].text() == present && !section.find(present))
            return name;
    }
    return present;
}

/// In a payload, data or input a lone placeholder may be null, and in text it may not.
Json neededOfEvent(const Json& workflow) {
    Json needs = Json::array();
    for (const Json& step : workflow["workflow"]["steps"].items()) {
        if (step.find("if") || step.find("unless"))
            continue;
        for (const Json::Member& part : step.members()) {
            const bool keepsTypes = part.key == "payload" || part.key == "data" || part.key == "input";
            mapStrings(part.key == "steps" ? Json() : part.value, [&](const std::string& text) {
                // A section may test a value that is not there.
                if (text.find("{{#") != std::string::npos || text.find("{{^") != std::string::npos)
                    return Json();
                for (const std::string& path : templatePaths(text)) {
                    if (path.starts_with("event."))
                        needs.push((keepsTypes && lonePlaceholder(text) ? "{{" : "in text: {{") + path + "}}");
                }
                return Json();
            });
        }
    }
    return needs;
}

} // namespace

Listeners::Listeners(const Database& database, const CheckedDefinitions& proposed) {
    const Json& compiled = proposed.compilation().compiled;
    const Json today = currentDefinitions(database).document;
    const auto differs = [&](const char* section, const std::string& name) {
        return today[section][name] != proposed.document()[section][name];
    };
    addPresent(database, compiled);
    for (const auto& [name, channel] : compiled["channels"].members()) {
        const ChannelKind& kind = channelKindNamed(channel["kind"].text());
        const auto asItIs = [](std::string_view reference) { return std::string(reference); };
        m_channels.emplace(name, Channel{kind, channel["settings"], {kind, channel["settings"], asItIs}});
    }
    for (const auto& [name, route] : compiled["routes"].members()) {
        const auto message = route.find("message") ? std::optional(route["message"].text()) : std::nullopt;
        for (const Json& channel : route["to"].items())
            addProposed(database, proposed, route,
                        {true,
                         true,
                         channel.text(),
                         message,
                         {route.find("noise") != nullptr, name},
                         differs("routes", name) || differs("channels", channel.text())});
    }
    for (const auto& [name, workflow] : compiled["workflows"].members()) {
        m_needs[name] = neededOfEvent(workflow);
        addProposed(database, proposed, workflow,
                    {.isProposed = true, .target = name, .isNew = differs("workflows", name)});
    }
}

std::vector<Listeners::Way>& Listeners::waysOf(const std::string& pattern, const std::string& predicate) {
    for (std::size_t index = 0; index < m_ways.size(); ++index) {
        if (m_patterns[index] == pattern && m_predicates[index] == predicate)
            return m_ways[index];
    }
    m_patterns.push_back(pattern);
    m_predicates.push_back(predicate);
    return m_ways.emplace_back();
}

void Listeners::addPresent(const Database& database, const Json& compiled) {
    for (const Row row : database.query(sqlFile("queries/present_listeners.sql"))) {
        const bool toChannel = !row["route"].isNull();
        waysOf(row["pattern"].text(), row["predicate"].text())
            .push_back({false,
                        toChannel,
                        proposedName(compiled[toChannel ? "channels" : "workflows"], row["target"].text()),
                        row["template"].optionalText(),
                        {row["is_shaped"].boolean(), row["route"].text()}});
    }
}

void Listeners::addProposed(const Database& database, const CheckedDefinitions& proposed, const Json& listener,
                            const Way& way) {
    for (const Json& pattern : listener["event"].items()) {
        const Json fields = proposed.compilation().known.fieldsOf(pattern.text());
        const Result compiled = database.query("select signalbox.filter_predicate($1, $2, $3)::text", pattern.text(),
                                               fields.isNull() ? Json::object() : fields, listener["filter"]);
        waysOf(pattern.text(), compiled.value().text()).push_back(way);
    }
}

std::vector<int> Listeners::telling() const {
    std::vector<int> numbers;
    for (std::size_t index = 0; index < m_ways.size(); ++index) {
        const std::vector<Way>& ways = m_ways[index];
        const auto tells = [&](const Way& way) {
            return way.isNew || std::ranges::none_of(ways, [&](const Way& other) {
                       return other.isProposed != way.isProposed && other.toChannel == way.toChannel &&
                              other.target == way.target;
                   });
        };
        if (std::ranges::any_of(ways, tells))
            numbers.push_back(static_cast<int>(index) + 1);
    }
    return numbers;
}

void Listeners::fill(const Way& way, const Message& message) const {
    if (!way.toChannel) {
        if (const Json& needs = m_needs.at(way.target); !needs.items().empty())
            renderValue(needs, message.scope());
        return;
    }
    const Channel& channel = m_channels.at(way.target);
    if (channel.templates.isEmpty())
        channel.kind.readableBody(channel.settings, message);
    else
        channel.kind.readableBody(channel.templates.filledInto(channel.settings, message), message);
}

} // namespace signalbox
