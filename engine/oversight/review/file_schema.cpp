#include "signalbox/oversight/review/file_schema.h"

#include "signalbox/channels/channel_settings.h"
#include "signalbox/events/schema/schema_parts.h"
#include "signalbox/sources/source_kind.h"
#include "signalbox/workflows/step_kind.h"

#include <algorithm>
#include <set>

namespace signalbox {
namespace {

// `keys` stands for properties with no others allowed. Channels, sources and steps are completed from their kinds.
constexpr const char* outline = R"yaml(
$schema: http://json-schema.org/draft-07/schema#
title: Signalbox definitions
keys:
  events: {type: [object, "null"], additionalProperties: {$ref: "#/definitions/event"}}
  channels: {type: [object, "null"], additionalProperties: {$ref: "#/definitions/channel"}}
  routes: {type: [object, "null"], additionalProperties: {$ref: "#/definitions/route"}}
  workflows: {type: [object, "null"], additionalProperties: {$ref: "#/definitions/workflow"}}
  sources: {type: [object, "null"], additionalProperties: {$ref: "#/definitions/source"}}
  schedules: {type: [object, "null"], additionalProperties: {$ref: "#/definitions/schedule"}}
  table_triggers: {type: [object, "null"], additionalProperties: {$ref: "#/definitions/table_trigger"}}
  retention: &duration {type: string, description: "A duration such as 30s, 1h30m or 7d."}
definitions:
  text: &text {type: [string, number, boolean]}
  names: &names {type: [string, number, array], items: *text}
  operators: &operators
    keys: {gt: *text, gte: *text, lt: *text, lte: *text, prefix: *text, not: {}, exists: {type: [boolean, string]}}
  filter: &filter
    description: Filterable fields, each with the values or operators of which one must hold.
    type: [object, "null"]
    additionalProperties: {allOf: [*operators], items: *operators}
  awaited: &awaited {keys: {event: *text, filter: *filter}, required: [event]}
  event:
    keys:
      schema: {description: A JSON Schema of draft 7 for the payload.}
      filterable: {description: "A list of top-level fields, or a map of alias to path.", type: [string, array, object]}
      about: {description: "Each kind of thing that it is about, with the path of its id.", type: object}
      dedupe_window: *duration
      retention: *duration
  route:
    type: object
    required: [event, to]
    keys:
      event: {allOf: [*names], description: "A name, one that ends in *, or a list of them."}
      filter: *filter
      to: {allOf: [*names], description: The channels.}
      message: {allOf: [*text], description: A template that sees event.}
      digest: {type: object, required: [window], keys: {window: *duration, by: *text, max: {type: integer}}}
      throttle: {type: object, required: [period], keys: {period: *duration, by: *text}}
      fallback:
        description: Where the event goes if it has failed on a channel, or is not known to have arrived after a while.
        type: object
        required: [to]
        keys: {to: *names, after: *duration}
      resolved_by:
        description: The event that ends the alert, and the key that both have.
        type: object
        required: [event, key]
        keys: {event: *text, filter: *filter, key: *text, message: *text}
  workflow:
    type: object
    required: [steps]
    keys:
      event: *names
      filter: *filter
      queue: *text
      steps: &steps {type: array, minItems: 1, items: {$ref: "#/definitions/step"}}
      renamed_from: *text
      concurrency: {type: [integer, object], required: [limit], keys: {limit: {type: integer}, by: *text}}
      priority: {type: integer, description: "Higher first, within a queue."}
      cancel_on: {allOf: [*awaited], items: *awaited}
      timeout: *duration
      on_failure: *steps
      rate_limit: {type: [string, integer, object], required: [rate], keys: {rate: *text, by: *text}}
      debounce: {type: [string, object], required: [period], keys: {period: *duration, by: *text, max: *duration}}
      result: {description: What a parent sees as the result of its step.}
  step:
    type: object
    required: [id]
    keys:
      id: *text
      if: &condition
        description: "A path that must have a value, or paths with filter entries."
        type: [string, object]
        additionalProperties: {allOf: [*operators], items: *operators}
      unless: *condition
      wait_for: {allOf: [*awaited], items: *awaited}
      filter: *filter
      timeout: *duration
      sleep:
        description: "A duration, or until, offset and within."
        type: [string, object]
        keys: {until: *text, offset: *duration, within: {type: object, keys: {days: *names, hours: *names, timezone: *text}}}
      parallel: *steps
      at_once: {type: integer}
      wait: {type: boolean}
      only_later: {type: boolean}
      on_failure: {enum: [fail, continue]}
      repeat: {required: [times], keys: {times: {type: [integer, string]}, until: *condition}}
      steps: *steps
  schedule:
    type: object
    required: [cron, emit]
    keys:
      cron: {type: string, description: "Minute, hour, day, month and weekday."}
      timezone: {type: string, description: "UTC, or a place such as Europe/Berlin."}
      emit: *text
      payload: {type: [object, "null"]}
      missed: {enum: [last, all, skip]}
  table_trigger:
    type: object
    required: [table, "on", emit]
    keys: {table: *text, "on": *names, columns: *names, when: {type: string, description: A condition in SQL.}, emit: *text}
  maps:
    verify: {url: *text, after: *duration, for: *duration, absent: {enum: [keep, resend]}}
    receipt: {event: *text, id: *text}
    oauth2: {token_url: *text, client_id: *text, client_secret: *text, scope: *text, audience: *text, auth: {enum: [basic, body]}}
    client_certificate: {certificate: *text, key: *text, password: *text}
    auth: {header: *text, hmac: {enum: [sha1, sha256, sha512]}, encoding: {enum: [hex, base64]}, prefix: *text}
)yaml";

constexpr const char* scenarioOutline = R"yaml(
$schema: http://json-schema.org/draft-07/schema#
title: Signalbox scenario
type: object
required: [steps]
keys:
  start: {type: [string, number], description: When the clock begins.}
  replies: &replies
    description: What each channel answers, in turn. The last repeats.
    type: object
    additionalProperties:
      anyOf:
        - &reply
          anyOf:
            - {type: integer}
            - {enum: [hang_up, refuse]}
            - {type: object, keys: {status: {type: integer}, body: {}, retry_after: {type: string}}}
        - {type: array, items: *reply}
  steps:
    type: array
    minItems: 1
    items:
      type: object
      keys:
        emit: {type: string}
        payload: {}
        metadata: {}
        dedupe_key: {type: [string, number]}
        invoke: {type: string}
        input: {}
        wait: {type: [string, object], required: [until], keys: {until: {type: [string, number]}}}
        replies: *replies
        mute: {type: string}
        for: {type: string}
        resolve: {type: string}
        as: {enum: [delivered, resend, discard]}
        reply: {}
        expect:
          type: object
          keys:
            sent:
              type: object
              additionalProperties: {type: [integer, array], items: {keys: {message: {}, at: {}, data: {type: object}}}}
            executions: {type: object, additionalProperties: {type: [string, integer, object]}}
            events: &counts {type: object, additionalProperties: {type: integer}}
            pending: *counts
            delivered: *counts
            ambiguous: *counts
            failed: *counts
            discarded: *counts
)yaml";

Json spelledOut(const Json& brief) {
    Json schema = brief.isArray() ? Json::array() : brief;
    for (const Json& item : brief.items())
        schema.push(spelledOut(item));
    for (const auto& [key, value] : brief.members())
        schema.set(key == "keys" ? "properties" : key, spelledOut(value));
    if (brief.find("keys")) {
        schema.erase("keys");
        schema.set("additionalProperties", false);
    }
    return schema;
}

Json schemaOfSetting(const SettingDescription& setting, const Json& maps) {
    using Type = SettingDescription::Type;
    Json schema{{"description", setting.help}};
    if (setting.type == Type::Map)
        schema.set("type", "object");
    else if (setting.type == Type::Boolean)
        schema.set("type", Json::array({"boolean", "string"}));
    else if (setting.type == Type::Duration)
        schema.set("type", "string");
    if (const Json* keys = maps.find(setting.name))
        schema.set("keys", *keys);
    return schema;
}

/// `keysByKind` has the keys of each kind.
Json oneOfKinds(const Json& keysByKind) {
    Json kinds;
    Json cases;
    for (auto [kind, schema] : keysByKind.members()) {
        kinds.push(kind);
        schema.member("keys").set("kind", Json::object());
        cases.push(
            {{"if", Json{{"properties", Json{{"kind", Json{{"const", kind}}}}}, {"required", Json::array({"kind"})}}},
             {"then", schema}});
    }
    return {{"type", "object"},
            {"required", Json::array({"kind"})},
            {"properties", Json{{"kind", Json{{"enum", kinds}}}}},
            {"allOf", cases}};
}

Json channelSchema(const Json& maps) {
    Json byKind;
    for (ChannelKindDescription kind : channelKindDescriptions()) {
        std::ranges::copy(commonChannelSettings(), std::back_inserter(kind.settings));
        Json& schema = byKind.set(kind.name, {{"description", kind.summary}});
        for (const SettingDescription& setting : kind.settings) {
            schema.member("keys").set(setting.name, schemaOfSetting(setting, maps));
            if (setting.required)
                schema.member("required").push(setting.name);
        }
        schema.member("keys").set("renamed_from", {{"description", "Its former name, whose history it keeps."}});
    }
    return oneOfKinds(byKind);
}

Json sourceSchema(const Json& maps) {
    Json byKind;
    for (const SourceKind& kind : sourceKinds()) {
        Json& keys = byKind.set(kind.name, {{"description", kind.summary}, {"required", Json::array({"secret"})}})
                         .member("keys");
        keys.set("secret", {{"description", "${env:NAME} or ${file:PATH}, or a list of them during a rotation."}});
        keys.set("omit", {{"description", "Paths to leave out of the payload."}});
        for (const std::string& key : kind.keys)
            keys.set(key, maps.find(key) ? Json{{"keys", maps[key]}} : Json::object());
    }
    return oneOfKinds(byKind);
}

Json makeSchema() {
    Json schema = readYaml(outline).toJson();
    Json& definitions = schema.member("definitions");
    const Json maps = definitions["maps"];
    for (const char* onlyForAliases : {"maps", "text", "names", "operators", "filter", "awaited"})
        definitions.erase(onlyForAliases);
    definitions.set("channel", channelSchema(maps));
    definitions.set("source", sourceSchema(maps));
    Json& stepKeys = definitions.member("step").member("keys");
    for (const StepKind& kind : stepKinds()) {
        for (const std::string& key : kind.keys) {
            if (!stepKeys.find(key))
                stepKeys.set(key, Json::object());
        }
    }
    return spelledOut(schema);
}

SchemaParts partsAt(const std::vector<std::string>& path, const std::string& kind) {
    const Json& root = definitionsSchema();
    SchemaParts parts = partsOf(root);
    for (const std::string& key : path) {
        parts = partsBelow(root, parts, [&](const Json& part) {
            const Json* property = part["properties"].find(key);
            return key == "-" ? part.find("items") : property ? property : part.find("additionalProperties");
        });
        std::ranges::copy(partsBelow(root, parts,
                                     [&](const Json& part) {
                                         const bool applies =
                                             kind.empty() || part["if"]["properties"]["kind"]["const"].text() == kind;
                                         return applies ? part.find("then") : nullptr;
                                     }),
                          std::back_inserter(parts));
    }
    return parts;
}

} // namespace

const Json& definitionsSchema() {
    static const Json schema = makeSchema();
    return schema;
}

Json scenarioSchema() {
    return spelledOut(readYaml(scenarioOutline).toJson());
}

std::vector<std::string> keysAllowedAt(const std::vector<std::string>& path, const std::string& kind) {
    const std::vector<std::string> all = propertiesOf(partsAt(path, kind));
    const std::set<std::string> distinct(all.begin(), all.end());
    return {distinct.begin(), distinct.end()};
}

std::vector<std::string> valuesAllowedAt(const std::vector<std::string>& path) {
    std::vector<std::string> values;
    for (const Json* part : partsAt(path, {})) {
        for (const Json& value : (*part)["enum"].items())
            values.push_back(value.text());
    }
    return values;
}

} // namespace signalbox
