#include "signalbox/definitions/changes.h"

#include "signalbox/core/text.h"

#include <array>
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
            changes.push_back({Action::Rename, kind, name, former});
        if (!before.find(known))
            changes.push_back({Action::Add, kind, name, {}});
        else if (const std::string keys = differingKeys(before[known], entry); !keys.empty())
            changes.push_back({Action::Change, kind, name, keys});
        before.erase(known);
    }
    for (const std::string& name : before.keys())
        changes.push_back({Action::Remove, kind, name, {}});
}

} // namespace

std::string DefinitionChange::line() const {
    constexpr std::array marks{"+ ", "~ ", "~ ", "- "};
    const std::string head = marks.at(static_cast<std::size_t>(action)) + kind + ' ' + name;
    return detail.empty() ? head : head + (action == Action::Rename ? " (renamed from " : " (") + detail + ')';
}

std::vector<DefinitionChange> changesBetween(const Json& before, const Json& after) {
    constexpr std::array<std::pair<const char*, const char*>, 7> sections{{{"events", "event"},
                                                                           {"channels", "channel"},
                                                                           {"routes", "route"},
                                                                           {"workflows", "workflow"},
                                                                           {"sources", "source"},
                                                                           {"schedules", "schedule"},
                                                                           {"table_triggers", "table trigger"}}};
    std::vector<DefinitionChange> changes;
    for (const auto& [section, kind] : sections)
        compareSection(kind, before[section], after[section], changes);
    if (const Json& retention = after["retention"]; retention != before["retention"])
        changes.push_back({Action::Change, "setting", "retention", retention.isNull() ? "7d" : retention.text()});
    return changes;
}

} // namespace signalbox
