#include "signalbox/definitions/compilation.h"

#include "signalbox/channels/channel_settings.h"
#include "signalbox/core/text.h"
#include "signalbox/database/parameters.h"
#include "signalbox/definitions/literal_text.h"
#include "signalbox/definitions/warnings.h"
#include "signalbox/sources/source_settings.h"
#include "signalbox/workflows/check_template.h"

#include <algorithm>

namespace signalbox {
namespace {

/// Runs a check of another module, whose errors name a key of `node`.
Json withLines(const YamlNode& node, const Json& settings, Json (*compile)(const Json&)) {
    try {
        return compile(settings);
    } catch (const InvalidInput& error) {
        throw LineError(node.lineAt(pointerSegment(error.field())), error.what());
    }
}

Json channelScopeShape() {
    return {{"event", eventShape()},        {"message", {}}, {"data", {}},
            {"delivery", Json{{"id", {}}}}, {"count", {}},   {"events", {}}};
}

Json compileChannelNode(YamlNode& channel) {
    channel.members();
    Json compiled{{"kind", channel.required("kind").text()}};
    Json settings = channel.toJson();
    if (YamlNode* former = channel.find("renamed_from")) {
        compiled.set("renamed_from", former->text());
        settings.erase("renamed_from");
    }
    compiled.set("settings", withLines(channel, settings, compileChannel));
    for (const std::string& name : templateSettingsOf(compiled["kind"].text())) {
        if (const YamlNode* setting = channel.find(name))
            checkTemplate(*setting, channelScopeShape());
    }
    if (YamlNode* key = channel.find("order_by")) {
        refuseSecrets(*key);
        checkKeyTemplate(*key, {{"event", eventShape()}, {"data", {}}});
    }
    return compiled;
}

Json compileSourceNode(YamlNode& source) {
    source.members();
    if (source.key.empty() || source.key.size() > 100 || source.key.find_first_of("/?#% ") != std::string::npos)
        source.fail("a source's name is part of its URL: 1 to 100 bytes, with no space and none of / ? # %");
    return {{"kind", source.required("kind").text()}, {"settings", withLines(source, source.toJson(), compileSource)}};
}

Json compileTableTriggerNode(YamlNode& trigger) {
    trigger.members({"table", "on", "columns", "when", "emit"});
    if (trigger.key.size() > 50)
        trigger.fail("a table trigger's name has at most 50 bytes");
    Json compiled{{"table", trigger.required("table").text()}, {"emit", exactName(trigger.required("emit"))}};
    if (YamlNode* when = trigger.find("when"))
        compiled.set("when", when->text());

    const std::vector<std::string> known{"insert", "update", "delete"};
    Json operations;
    for (YamlNode* operation : trigger.required("on").items()) {
        if (std::ranges::find(known, lowerCase(operation->text())) == known.end())
            operation->fail("unknown operation " + inQuotes(operation->text()) + suggestion(operation->text(), known));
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

Json compileSection(YamlNode& document, const std::string& name, const std::function<Json(YamlNode&)>& compile) {
    Json section = Json::object();
    if (YamlNode* node = document.find(name)) {
        for (YamlNode& entry : node->members())
            section.set(entry.key, compile(entry)).set("at", '/' + name + pointerSegment(entry.key));
    }
    return section;
}

} // namespace

Compilation compileDefinitions(YamlNode& document, Json outsideEvents) {
    // A file cut to nothing by accident must not remove every route.
    if (document.value.isNull())
        throw LineError(1, "the file is empty; to remove all definitions, apply one that holds {}");
    if (!document.value.isObject())
        document.fail("a definitions file is a map with keys such as events, channels and routes");
    document.members(
        {"events", "channels", "routes", "workflows", "sources", "schedules", "table_triggers", "retention"});

    Compilation result;
    result.known.events = std::move(outsideEvents);
    YamlNode* retention = document.find("retention");
    result.compiled.set("retention", *toParameter(retention ? retention->duration() : Duration(std::chrono::days(7))));
    for (const char* section : {"channels", "sources", "routes", "workflows"}) {
        if (const YamlNode* node = document.find(section))
            refusePlaceholdersInKeys(*node);
    }
    for (const char* section : {"routes", "workflows"}) {
        if (const YamlNode* node = document.find(section))
            refuseSecrets(*node);
    }
    result.compiled.set("wait_filters", Json::array());

    for (const auto& [name, event] :
         result.compiled.set("events", compileSection(document, "events", compileEventNode)).members())
        result.known.events.set(name, event);
    result.known.channels = result.compiled.set("channels", compileSection(document, "channels", compileChannelNode));
    result.compiled.set("sources", compileSection(document, "sources", compileSourceNode));
    result.compiled.set(
        "routes", compileSection(document, "routes", [&](YamlNode& node) { return compileRouteNode(node, result); }));
    result.compiled.set("workflows", compileSection(document, "workflows",
                                                    [&](YamlNode& node) { return compileWorkflowNode(node, result); }));
    result.compiled.set("schedules", compileSection(document, "schedules",
                                                    [&](YamlNode& node) { return compileScheduleNode(node, result); }));
    result.tableTriggers = compileSection(document, "table_triggers", compileTableTriggerNode);

    addWarnings(document, result);
    return result;
}

} // namespace signalbox
