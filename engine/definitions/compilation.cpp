#include "signalbox/definitions/compilation.h"

#include "signalbox/channels/channel_settings.h"
#include "signalbox/core/text.h"
#include "signalbox/database/parameters.h"
#include "signalbox/sources/source_settings.h"
#include "signalbox/workflows/check_template.h"
#include "signalbox/workflows/step_compiler.h"

#include <algorithm>

#include <map>
#include <set>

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

Json compileChannelNode(YamlNode& channel) {
    channel.members();
    Json compiled{{"kind", channel.required("kind").text()}};
    Json settings = channel.toJson();
    if (YamlNode* former = channel.find("renamed_from")) {
        compiled.set("renamed_from", former->text());
        settings.erase("renamed_from");
    }
    compiled.set("settings", withLines(channel, settings, compileChannel));
    return compiled;
}

Json compileSourceNode(YamlNode& source) {
    source.members();
    if (source.key.empty() || source.key.size() > 100 || source.key.find_first_of("/?#% ") != std::string::npos)
        source.fail("a source's name is part of its URL: 1 to 100 bytes, with no space and none of / ? # %");
    return {{"kind", source.required("kind").text()}, {"settings", withLines(source, source.toJson(), compileSource)}};
}

Json compileRouteNode(YamlNode& route, const Compilation& compilation) {
    route.members({"event", "filter", "to", "message"});
    const std::string& event = route.required("event").text();
    Json compiled{{"event", event}, {"filter", compilation.known.filterFor(event, route.find("filter"))}};
    Json channels;
    for (YamlNode* channel : route.required("to").items())
        channels.push(compilation.known.channelNamed(*channel));
    if (channels.isNull())
        route.required("to").fail("\"to\" needs at least one channel");
    compiled.set("to", std::move(channels));
    if (YamlNode* message = route.find("message")) {
        compiled.set("message", message->text());
        checkTemplate(*message, {{"event", eventShape()}});
    }
    return compiled;
}

Json compileWorkflowNode(YamlNode& workflow, Compilation& compilation) {
    workflow.members({"event", "filter", "queue", "steps", "renamed_from"});
    Json compiled = Json::object();
    for (const char* key : {"event", "queue", "renamed_from"}) {
        if (YamlNode* node = workflow.find(key))
            compiled.set(key, node->text());
    }
    if (YamlNode* filter = workflow.find("filter"))
        compiled.set("filter", compilation.known.filterFor(workflow.required("event").text(), filter));

    StepCompiler steps("/workflows" + pointerSegment(workflow.key), compilation.known);
    compiled.set("workflow", {{"steps", steps.compileSteps(workflow.required("steps"))}});
    Json waitFilters = compilation.compiled["wait_filters"];
    for (const FixedFilter& fixed : steps.fixedFilters)
        waitFilters.push({{"at", fixed.at}, {"event", fixed.event}, {"filter", fixed.filter}});
    compilation.compiled.set("wait_filters", std::move(waitFilters));
    return compiled;
}

Json compileTableTriggerNode(YamlNode& trigger) {
    trigger.members({"table", "on", "columns", "when", "emit"});
    if (trigger.key.size() > 50)
        trigger.fail("a table trigger's name has at most 50 bytes");
    Json compiled{{"table", trigger.required("table").text()}, {"emit", trigger.required("emit").text()}};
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

// Any name may be emitted, so a misspelt one cannot be refused. Without a word it would just never match.
void warnOfUnknownEvents(YamlNode& node, const std::string& emitted, Compilation& compilation) {
    if (node.key == "filter" || node.key == "payload" || node.key == "data" || node.key == "headers")
        return;
    for (YamlNode& child : node.children)
        warnOfUnknownEvents(child, emitted, compilation);
    if ((node.key != "event" && node.key != "wait_for") || !node.value.isString())
        return;
    const std::string& name = node.value.text();
    const Json& own = compilation.compiled["events"];
    if (!own.members().empty() && !compilation.known.events.find(name) &&
        !compilation.compiled["sources"].find(splitAt(name, '.').front()) &&
        emitted.find("\"emit\":" + Json(name).dump()) == std::string::npos)
        compilation.warnings.emplace_back(node.line, "the event " + inQuotes(name) + " has no definition" +
                                                         suggestion(name, own.keys()));
}

/// A filter or a condition may well end the circle, so it is not refused.
void warnOfCircles(YamlNode& document, Compilation& compilation) {
    const Json& workflows = compilation.compiled["workflows"];
    std::multimap<std::string, std::string> leadsTo;
    const auto emittedBy = [](const Json& workflow) {
        std::vector<std::string> names;
        for (const Json& step : workflow["workflow"]["steps"].items()) {
            if (step.find("emit"))
                names.push_back(step["emit"].text());
        }
        return names;
    };
    for (const auto& [name, workflow] : workflows.members()) {
        for (const std::string& emitted : emittedBy(workflow))
            leadsTo.emplace(workflow["event"].text(), emitted);
    }
    for (const auto& [name, workflow] : workflows.members()) {
        std::set<std::string> reached;
        for (std::vector<std::string> open = emittedBy(workflow); !open.empty();) {
            const auto [event, isNew] = reached.insert(open.back());
            open.pop_back();
            for (auto [next, end] = leadsTo.equal_range(*event); isNew && next != end; ++next)
                open.push_back(next->second);
        }
        if (reached.contains(workflow["event"].text()))
            compilation.warnings.emplace_back(document.required("workflows").required(name).line,
                                              "what the workflow " + name + " emits leads back to its own event " +
                                                  inQuotes(workflow["event"].text()) +
                                                  ". Such a circle fails after 16 rounds or 10,000 events");
    }
}

} // namespace

Compilation compileDefinitions(YamlNode& document, Json outsideEvents) {
    // A file cut to nothing by accident must not remove every route.
    if (document.value.isNull())
        throw LineError(1, "the file is empty; to remove all definitions, apply one that holds {}");
    if (!document.value.isObject())
        document.fail("a definitions file is a map with keys such as events, channels and routes");
    document.members({"events", "channels", "routes", "workflows", "sources", "table_triggers", "retention"});

    Compilation result;
    result.known.events = std::move(outsideEvents);
    YamlNode* retention = document.find("retention");
    result.compiled.set("retention", *toParameter(retention ? retention->duration() : Duration(std::chrono::days(7))));
    result.compiled.set("wait_filters", Json::array());

    for (const auto& [name, event] :
         result.compiled.set("events", compileSection(document, "events", compileEventNode)).members())
        result.known.events.set(name, event);
    result.known.channels =
        result.compiled.set("channels", compileSection(document, "channels", compileChannelNode)).keys();
    result.compiled.set("sources", compileSection(document, "sources", compileSourceNode));
    result.compiled.set(
        "routes", compileSection(document, "routes", [&](YamlNode& node) { return compileRouteNode(node, result); }));
    result.compiled.set("workflows", compileSection(document, "workflows",
                                                    [&](YamlNode& node) { return compileWorkflowNode(node, result); }));
    result.tableTriggers = compileSection(document, "table_triggers", compileTableTriggerNode);

    warnOfCircles(document, result);
    const std::string emitted = result.compiled["workflows"].dump() + result.tableTriggers.dump();
    for (const char* section : {"channels", "routes", "workflows"}) {
        if (YamlNode* node = document.find(section))
            warnOfUnknownEvents(*node, emitted, result);
    }
    return result;
}

} // namespace signalbox
