#include "signalbox/definitions/warnings.h"

#include "signalbox/core/spelling.h"
#include "signalbox/core/text.h"

#include <algorithm>
#include <set>

namespace signalbox {
namespace {

std::vector<std::string> emittedBy(const Json& workflow) {
    std::vector<std::string> names;
    for (const Json& step : workflow["workflow"]["outline"].items()) {
        if (step.find("emit"))
            names.push_back(step["emit"].text());
    }
    return names;
}

std::vector<std::string> namesThatOccur(const Compilation& compilation) {
    std::vector<std::string> names = compilation.known.events.keys();
    for (const auto& [name, workflow] : compilation.compiled["workflows"].members())
        std::ranges::copy(emittedBy(workflow), std::back_inserter(names));
    for (const auto& [name, trigger] : compilation.tableTriggers.members())
        names.push_back(trigger["emit"].text());
    for (const auto& [name, schedule] : compilation.compiled["schedules"].members())
        names.push_back(schedule["settings"]["emit"].text());
    return names;
}

std::string adviceOn(const std::string& undefined, const Compilation& compilation) {
    const auto closest = closestName(undefined, compilation.compiled["events"].keys());
    return closest ? "; did you mean " + inQuotes(*closest) + '?'
                   : "; if the name is right, an empty one under events says so";
}

// Any name may be emitted, so a misspelt one cannot be refused. Without a word it would just never match.
void warnOfUnknownEvents(YamlNode& node, const std::vector<std::string>& occurring, const Compilation& compilation) {
    if (node.key == "filter" || node.key == "payload" || node.key == "data" || node.key == "headers" ||
        node.key == "body" || node.key == "input" || node.key == "result")
        return;
    for (YamlNode& child : node.children)
        warnOfUnknownEvents(child, occurring, compilation);
    if ((node.key != "event" && node.key != "wait_for" && node.key != "cancel_on") || node.value.isObject())
        return;
    for (const YamlNode* item : node.items()) {
        const std::string& name = item->value.text();
        if (item->value.isString() && name != "*" &&
            !compilation.compiled["sources"].find(splitAt(name, '.').front()) &&
            std::ranges::none_of(occurring, [&](const std::string& known) { return nameFits(name, known); }))
            item->warn("the event " + inQuotes(name) + " has no definition" + adviceOn(name, compilation));
    }
}

// A C++ program may define the task, now or later.
void warnOfUnknownTasks(const YamlNode& steps, const Compilation& compilation) {
    const Json& workflows = compilation.compiled["workflows"];
    for (const YamlNode& step : steps.children) {
        for (const YamlNode& part : step.children) {
            if (part.key == "steps" || part.key == "parallel")
                warnOfUnknownTasks(part, compilation);
            else if (part.key == "invoke" && !workflows.find(part.value.text()))
                part.warn("there is no workflow " + inQuotes(part.value.text()) +
                          ", so a C++ program has to define it" + suggestion(part.value.text(), workflows.keys()));
        }
    }
}

bool isStartedBy(const Json& workflow, const std::string& event) {
    return std::ranges::any_of(workflow["event"].items(),
                               [&](const Json& pattern) { return nameFits(pattern.text(), event); });
}

/// A filter or a condition may well end the circle, so it is not refused.
void warnOfCircles(YamlNode& document, const Compilation& compilation) {
    const Json& workflows = compilation.compiled["workflows"];
    for (const auto& [name, workflow] : workflows.members()) {
        std::set<std::string> reached;
        for (std::vector<std::string> open = emittedBy(workflow); !open.empty();) {
            const auto [event, isNew] = reached.insert(open.back());
            open.pop_back();
            if (isStartedBy(workflow, *event)) {
                document.required("workflows")
                    .required(name)
                    .warn("what the workflow " + name + " emits leads back to its own event " + inQuotes(*event) +
                          ". Such a circle fails after 16 rounds or 10,000 events");
                break;
            }
            for (const Json::Member& next : workflows.members()) {
                if (isNew && isStartedBy(next.value, *event))
                    std::ranges::copy(emittedBy(next.value), std::back_inserter(open));
            }
        }
    }
}

} // namespace

void addWarnings(YamlNode& document, const Compilation& compilation) {
    warnOfCircles(document, compilation);
    for (const std::string& name : compilation.compiled["workflows"].keys()) {
        for (const YamlNode& part : document.at("/workflows" + pointerSegment(name)).children) {
            if (part.key == "steps" || part.key == "on_failure")
                warnOfUnknownTasks(part, compilation);
        }
    }
    if (compilation.compiled["events"].members().empty())
        return;
    const std::vector<std::string> occurring = namesThatOccur(compilation);
    for (const char* section : {"channels", "routes", "workflows"}) {
        if (YamlNode* node = document.find(section))
            warnOfUnknownEvents(*node, occurring, compilation);
    }
}

} // namespace signalbox
