#include "signalbox/definitions/compilation.h"

#include "signalbox/channels/channel_settings.h"
#include "signalbox/core/text.h"
#include "signalbox/database/parameters.h"
#include "signalbox/definitions/changes.h"
#include "signalbox/definitions/literal_text.h"
#include "signalbox/definitions/warnings.h"
#include "signalbox/sources/source_settings.h"

#include <algorithm>

namespace signalbox {
namespace {

/// A setting such as the phone number +15550100 is meant as it is written. Only in a JSON body is it a number.
void keepNumbersAsWritten(YamlNode& node, bool hasJsonBody) {
    if (node.value.isNumber() && node.unquoted != node.value.text())
        node.preferText();
    for (YamlNode& child : node.children) {
        if (child.key != "body" || !hasJsonBody)
            keepNumbersAsWritten(child, false);
    }
}

Json compileChannelNode(YamlNode& channel, const KnownNames& known) {
    channel.members();
    checkName(channel, "channel", channel.key);
    YamlNode* encoding = channel.find("encoding");
    keepNumbersAsWritten(channel, !encoding || encoding->value == Json("json"));
    Json compiled{{"kind", channel.required("kind").text()}};
    if (YamlNode* former = channel.find("renamed_from"))
        compiled.set("renamed_from", former->text());
    const auto settings = channel.checkedBy([](Json written) {
        written.erase("renamed_from");
        return compileChannel(written);
    });
    if (YamlNode* key = channel.find("order_by"))
        refuseSecrets(*key);
    if (!settings)
        return Json::object();
    compiled.set("settings", *settings);
    checkChannelTemplates(channel, {}, known);
    return compiled;
}

Json compileSourceNode(YamlNode& source) {
    source.members();
    if (source.key.empty() || source.key.size() > 100 || source.key.find_first_of("/?#% ") != std::string::npos)
        source.complain("a source's name is part of its URL: 1 to 100 bytes, with no space and none of / ? # %");
    const Json kind = source.required("kind").text();
    return {{"kind", kind}, {"settings", source.checkedBy(compileSource).value_or(Json())}};
}

Json compileTableTriggerNode(YamlNode& trigger) {
    trigger.members({"table", "on", "columns", "when", "emit"});
    if (trigger.key.size() > 50)
        trigger.complain("a table trigger's name has at most 50 bytes");
    Json compiled{{"table", trigger.required("table").text()}, {"emit", exactName(trigger.required("emit"))}};
    if (YamlNode* when = trigger.find("when"))
        compiled.set("when", when->text());

    const std::vector<std::string> known{"insert", "update", "delete"};
    Json operations;
    for (YamlNode* operation : trigger.required("on").items()) {
        if (std::ranges::find(known, lowerCase(operation->text())) == known.end())
            operation->complain("unknown operation " + inQuotes(operation->text()) +
                                suggestion(operation->text(), known));
        operations.push(lowerCase(operation->text()));
    }
    if (operations.isNull())
        trigger.required("on").fail("\"on\" needs at least one of " + joined(known));
    compiled.set("on", std::move(operations));

    Json& columns = compiled.set("columns", Json::array());
    if (YamlNode* chosen = trigger.find("columns")) {
        for (YamlNode* column : chosen->items())
            columns.push(column->text());
    }
    return compiled;
}

/// An entry with a mistake is there, but may be empty.
Json compileSection(YamlNode& document, const std::string& name, const std::function<Json(YamlNode&)>& compile) {
    Json section = Json::object();
    YamlNode* node = document.find(name);
    if (!node)
        return section;
    const std::string kind = std::ranges::find(definitionSections, name, &DefinitionSection::key)->kind;
    for (YamlNode& entry : node->members()) {
        document.place.findings->entry = kind + ' ' + storableText(entry.key, 80);
        if (kind == "channel" || kind == "source" || kind == "route" || kind == "workflow")
            refusePlaceholdersInKeys(entry);
        if (kind == "route" || kind == "workflow")
            refuseSecrets(entry);
        Json compiled = Json::object();
        entry.attempt([&] { compiled = compile(entry); });
        section.set(entry.key, std::move(compiled)).set("at", '/' + name + pointerSegment(entry.key));
    }
    document.place.findings->entry.clear();
    return section;
}

} // namespace

void checkChannelTemplates(YamlNode& channel, const Json& eventNames, const KnownNames& known) {
    const Json event = eventShape(eventNames);
    const Json names{{"event", event},
                     {"message", {}},
                     {"data", {}},
                     {"delivery", Json{{"id", {}}}},
                     {"count", {}},
                     {"events", {}},
                     {"alert", Json{{"id", {}}, {"resolved", {}}}}};
    for (const std::string& name : templateSettingsOf(channel.required("kind").text())) {
        if (const YamlNode* setting = channel.find(name))
            checkTemplate(*setting, {names, &known.events});
    }
    if (YamlNode* key = channel.find("order_by"))
        checkKeyTemplate(*key, {Json{{"event", event}, {"data", {}}}, &known.events});
}

void compileDefinitions(YamlNode& document, Compilation& compilation) {
    Json& compiled = compilation.compiled;
    KnownNames& known = compilation.known;
    Duration retention = std::chrono::days(7);
    if (YamlNode* given = document.find("retention"))
        given->attempt([&] { retention = given->duration(); });
    compiled.set("retention", *toParameter(retention));
    compiled.set("wait_filters", Json::array());

    const auto add = [&](const char* section, const std::function<Json(YamlNode&)>& compile) -> const Json& {
        Json entries = compileSection(document, section, compile);
        return compiled.set(section, std::move(entries));
    };
    for (const auto& [name, event] : add("events", compileEventNode).members())
        known.events.set(name, event);
    known.channels = add("channels", [&](YamlNode& node) { return compileChannelNode(node, known); });
    add("sources", compileSourceNode);
    add("routes", [&](YamlNode& node) { return compileRouteNode(node, document, compilation); });
    add("workflows", [&](YamlNode& node) { return compileWorkflowNode(node, compilation); });
    add("schedules", [&](YamlNode& node) { return compileScheduleNode(node, compilation); });
    compilation.tableTriggers = compileSection(document, "table_triggers", compileTableTriggerNode);
    if (!known.isIncomplete)
        addWarnings(document, compilation);
}

} // namespace signalbox
