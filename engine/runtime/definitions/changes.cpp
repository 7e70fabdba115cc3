#include "signalbox/definitions/changes.h"

#include "signalbox/core/text.h"
#include "signalbox/yaml/yaml_node.h"

#include <algorithm>
#include <set>

namespace signalbox {
namespace {

using Action = DefinitionChange::Action;

std::string differingKeys(const Json& before, const Json& after) {
    std::set<std::string> keys;
    for (const Json* side : {&before, &after}) {
        for (const auto& member : side->members()) {
            if (member.key != "renamed_from" && before[member.key] != after[member.key])
                keys.insert(member.key);
        }
    }
    return joined({keys.begin(), keys.end()});
}

void compareSection(const std::string& kind, Json before, const Json& after, std::vector<DefinitionChange>& changes) {
    for (const auto& [name, entry] : after.members()) {
        const std::string& former = entry["renamed_from"].text();
        const bool renamed = !before.find(name) && before.find(former);
        const std::string& known = renamed ? former : name;
        if (renamed)
            changes.push_back({Action::Rename, kind, name, former, before[known], entry});
        if (!before.find(known))
            changes.push_back({Action::Add, kind, name, {}, {}, entry});
        else if (const std::string keys = differingKeys(before[known], entry); !keys.empty())
            changes.push_back({Action::Change, kind, name, keys, before[known], entry});
        before.erase(known);
    }
    for (const std::string& name : before.keys())
        changes.push_back({Action::Remove, kind, name, {}, before[name]});
}

/// Steps are told apart by their ids, so that one more does not change all that follow.
std::optional<Json> stepsById(const Json& list) {
    Json steps = Json::object();
    for (const Json& step : list.items())
        steps.set(step["id"].text(), step);
    return list.isArray() && !steps.find("") && steps.members().size() == list.items().size() ? std::optional(steps)
                                                                                              : std::nullopt;
}

void addValueLines(const std::string& path, const Json* before, const Json* after, std::vector<std::string>& lines) {
    if (before && after && *before == *after)
        return;
    const std::string prefix = path.empty() ? "" : path + '.';
    if (before && after && before->isObject() && after->isObject()) {
        for (const Json::Member& member : before->members())
            addValueLines(prefix + member.key, &member.value, after->find(member.key), lines);
        for (const Json::Member& member : after->members()) {
            if (!before->find(member.key))
                addValueLines(prefix + member.key, nullptr, &member.value, lines);
        }
        return;
    }
    const auto stepsBefore = before ? stepsById(*before) : std::nullopt;
    const auto stepsAfter = after ? stepsById(*after) : std::nullopt;
    if (stepsBefore && stepsAfter) {
        addValueLines(path, &*stepsBefore, &*stepsAfter, lines);
        if (stepsBefore->keys() != stepsAfter->keys()) {
            lines.push_back("- order of " + path + ": " + joined(stepsBefore->keys()));
            lines.push_back("+ order of " + path + ": " + joined(stepsAfter->keys()));
        }
        return;
    }
    const std::string label = path.empty() ? "" : path + ": ";
    if (before)
        lines.push_back("- " + label + writeYamlLine(*before));
    if (after)
        lines.push_back("+ " + label + writeYamlLine(*after));
}

/// A removal, a change or an addition.
std::size_t groupOf(const DefinitionChange& change) {
    return change.action == Action::Remove ? 0 : change.action == Action::Add ? 2 : 1;
}

} // namespace

std::string DefinitionChange::line() const {
    constexpr std::array marks{"+ ", "~ ", "~ ", "- "};
    const std::string head = marks.at(static_cast<std::size_t>(action)) + kind + ' ' + name;
    return detail.empty() ? head : head + (action == Action::Rename ? " (renamed from " : " (") + detail + ')';
}

std::vector<DefinitionChange> changesBetween(const Json& before, const Json& after) {
    std::vector<DefinitionChange> changes;
    for (const auto& [section, kind] : definitionSections)
        compareSection(kind, before[section], after[section], changes);
    if (const Json& retention = after["retention"]; retention != before["retention"])
        changes.push_back({Action::Change, "setting", "retention", retention.isNull() ? "7d" : retention.text(),
                           before["retention"].isNull() ? "7d" : before["retention"],
                           retention.isNull() ? "7d" : retention});
    std::ranges::stable_sort(changes, {}, groupOf);
    return changes;
}

std::vector<std::string> valueLines(const DefinitionChange& change) {
    std::vector<std::string> lines;
    if (change.action == Action::Change)
        addValueLines({}, &change.before, &change.after, lines);
    if (change.action != Action::Add && change.action != Action::Remove)
        return lines;
    const bool isAdded = change.action == Action::Add;
    lines = splitAt(writeYaml(isAdded ? change.after : change.before), '\n');
    lines.pop_back();
    for (std::string& line : lines)
        line.insert(0, isAdded ? "+ " : "- ");
    return lines;
}

std::string countChanges(const std::vector<DefinitionChange>& changes) {
    constexpr std::array nouns{" removal", " change", " addition"};
    std::vector<std::string> parts;
    for (std::size_t group = 0; group < nouns.size(); ++group) {
        if (const auto count = std::ranges::count(changes, group, groupOf); count > 0)
            parts.push_back(std::to_string(count) + nouns.at(group) + (count == 1 ? "" : "s"));
    }
    return joined(parts);
}

} // namespace signalbox
