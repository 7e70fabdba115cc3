#include "signalbox/oversight/review/asyncapi.h"

#include "signalbox/core/template.h"
#include "signalbox/definitions/definitions.h"
#include "signalbox/workflows/known_names.h"

#include <algorithm>
#include <map>
#include <set>

namespace signalbox {
namespace {

const Json textSchema{{"type", "string"}};

Json reference(const std::string& path) {
    return {{"$ref", "#/" + path}};
}

/// The definitions write a list of one as that one.
std::vector<Json> listOf(const Json& value) {
    return value.isArray() ? value.items() : std::vector(value.isNull() ? 0 : 1, value);
}

/// A schema whose own references lead to where it stands in the document.
Json movedTo(const std::string& path, const Json& schema) {
    Json moved = schema.isObject() ? Json::object() : schema.isArray() ? Json::array() : schema;
    for (const Json& item : schema.items())
        moved.push(movedTo(path, item));
    for (const auto& [key, value] : schema.members()) {
        if (key == "$ref" && value.text().starts_with('#'))
            moved.append(key, "#/" + path + value.text().substr(1));
        else if (!value.isString() || (key != "$id" && key != "$schema"))
            moved.append(key, movedTo(path, value));
    }
    return moved;
}

/// What a template is known to give. `data` is the schema of the payload or data that it sees.
Json schemaOfTemplate(const Json& source, const Json& data) {
    if (const std::optional<std::string> path = lonePlaceholder(source.text()))
        return *path == "data" || *path == "event.payload"    ? data
               : *path == "message" || *path == "delivery.id" ? textSchema
                                                              : Json::object();
    Json schema{{"type", source.typeName()}};
    for (const auto& [key, value] : source.members()) {
        schema.member("properties").set(key, schemaOfTemplate(value, data));
        schema.member("required").push(key);
    }
    return schema;
}

class AsyncApi {
public:
    explicit AsyncApi(const Database& database) : m_stored(currentDefinitions(database)) {
        m_document = {{"asyncapi", "3.0.0"},
                      {"info", {{"title", "Signalbox"}, {"version", std::to_string(m_stored.revision)}}},
                      {"defaultContentType", "application/json"}};
        for (const Row row : database.query("select name, schema from signalbox.event_definitions order by name"))
            addEvent(row[0].text(), row[1].json());
        for (const auto& [name, route] : m_stored.document["routes"].members())
            addRoute(route);
        for (const auto& [name, workflow] : m_stored.document["workflows"].members()) {
            // One that is invoked goes under its own name.
            for (const Json& event : listOf(workflow.find("event") ? workflow["event"] : Json(name)))
                addSteps(name, event.text(), Json::array({workflow["steps"], workflow["on_failure"]}));
        }
    }

    const Json& document() const { return m_document; }

private:
    /// A key may have only some characters.
    std::string keyFor(const std::string& name) {
        if (const auto known = m_keys.find(name); known != m_keys.end())
            return known->second;
        std::string key = name;
        std::ranges::replace_if(
            key, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
        while (!m_keysTaken.insert(key).second)
            key += '_';
        return m_keys[name] = key;
    }

    void addOperation(const std::string& channel, const char* action, const std::string& summary) {
        m_document.member("operations")
            .set(std::string(action) + '_' + channel,
                 {{"action", action}, {"summary", summary}, {"channel", reference("channels/" + channel)}});
    }

    void addEvent(const std::string& name, const Json& schema) {
        const std::string key = keyFor(name);
        const std::string path = "components/schemas/" + key;
        m_document.member("components")
            .member("schemas")
            .set(key, schema.isObject() ? movedTo(path, schema) : Json::object());
        m_events[name] = reference(path);
        if (name.starts_with("signalbox."))
            return;
        m_document.member("channels")
            .set(key, {{"title", name}, {"messages", Json{{key, {{"name", name}, {"payload", m_events[name]}}}}}});
        addOperation(key, "receive", "The event " + name + " is emitted.");
    }

    Json payloadOf(const std::string& event) const {
        const auto known = m_events.find(event);
        return known == m_events.end() ? Json::object() : known->second;
    }

    void addRoute(const Json& route) {
        std::set<std::string> events;
        for (const Json& pattern : listOf(route["event"])) {
            events.insert(pattern.text());
            for (const auto& [name, payload] : m_events) {
                if (nameFits(pattern.text(), name))
                    events.insert(name);
            }
        }
        std::vector<Json> channels = listOf(route["to"]);
        std::ranges::copy(listOf(route["fallback"]["to"]), std::back_inserter(channels));
        for (const Json& channel : channels) {
            for (const std::string& event : events)
                route.find("digest") ? addRequest(channel.text(), event + " digest", event,
                                                  {{"type", "array"}, {"items", payloadOf(event)}})
                                     : addRequest(channel.text(), event, event, payloadOf(event));
            if (const std::string& over = route["resolved_by"]["event"].text(); !over.empty())
                addRequest(channel.text(), over, over, payloadOf(over));
        }
    }

    void addSteps(const std::string& workflow, const std::string& event, const Json& steps) {
        for (const Json& step : steps.items()) {
            for (const Json* inner : {&step, &step["steps"], &step["parallel"]})
                addSteps(workflow, event, *inner);
            addRequest(step[step.find("call") ? "call" : "deliver"].text(), workflow + ' ' + step["id"].text(), event,
                       step.find("data") ? schemaOfTemplate(step["data"], payloadOf(event)) : payloadOf(event));
        }
    }

    static Json envelopeOf(const std::string& event, const Json& data) {
        return {{"type", "object"},
                {"required", Json::array({"type", "timestamp", "data"})},
                {"properties",
                 {{"type", event.ends_with('*') ? textSchema : Json{{"type", "string"}, {"const", event}}},
                  {"timestamp", {{"type", "string"}, {"format", "date-time"}}},
                  {"data", data},
                  {"message", textSchema}}}};
    }

    void addRequest(const std::string& channel, const std::string& name, const std::string& event, const Json& data) {
        const Json& settings = m_stored.document["channels"][channel];
        if (settings["kind"].text() != "webhook")
            return;
        const std::string key = keyFor("webhook " + channel);
        const std::string message = keyFor(channel + ' ' + name + " request");
        const std::string& encoding = settings["encoding"].text();
        Json headers{{"webhook-id", textSchema}, {"webhook-timestamp", textSchema}, {"traceparent", textSchema}};
        if (settings.find("secret"))
            headers.set("webhook-signature", textSchema);
        m_document.member("components")
            .member("schemas")
            .set(message, settings.find("body") ? schemaOfTemplate(settings["body"], data) : envelopeOf(event, data));
        Json& described = m_document.member("channels").member(key);
        described.set("title", channel);
        described.member("messages")
            .set(message, {{"name", name},
                           {"contentType", encoding == "form"   ? "application/x-www-form-urlencoded"
                                           : encoding == "text" ? "text/plain"
                                                                : "application/json"},
                           {"headers", {{"type", "object"}, {"properties", headers}}},
                           {"payload", reference("components/schemas/" + message)}});
        addOperation(key, "send", "The webhook " + channel + " gets a request.");
    }

    StoredDefinitions m_stored;
    Json m_document;
    /// A reference to each defined event's schema.
    std::map<std::string, Json> m_events;
    std::map<std::string, std::string> m_keys;
    std::set<std::string> m_keysTaken;
};

} // namespace

Json asyncApiOf(const Database& database) {
    return AsyncApi(database).document();
}

} // namespace signalbox
