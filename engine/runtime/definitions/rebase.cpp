#include "signalbox/definitions/rebase.h"

#include "signalbox/definitions/changes.h"

namespace signalbox {
namespace {

bool isSameEntry(const Json* one, const Json* other) {
    return one && other ? *one == *other : one == other;
}

/// Gives `into` the edit of one member, if there is one. Returns whether that replaces another.
bool rebaseMember(const std::string& key, const Json& base, const Json& edited, Json& into) {
    const Json* mine = edited.find(key);
    if (isSameEntry(mine, base.find(key)) || isSameEntry(mine, into.find(key)))
        return false;
    const bool overwrites = !isSameEntry(base.find(key), into.find(key));
    if (mine)
        into.set(key, *mine);
    else
        into.erase(key);
    return overwrites;
}

} // namespace

Rebased rebase(const Json& base, const Json& edited, const Json& latest) {
    Rebased result{latest, {}};
    for (const auto& [section, kind] : definitionSections) {
        Json entries = latest[section];
        for (const Json* side : {&base[section], &edited[section]}) {
            for (const std::string& name : side->keys()) {
                if (rebaseMember(name, base[section], edited[section], entries))
                    result.overwritten.push_back(kind + (' ' + name));
            }
        }
        if (entries.members().empty())
            result.document.erase(section);
        else
            result.document.set(section, std::move(entries));
    }
    if (rebaseMember("retention", base, edited, result.document))
        result.overwritten.emplace_back("retention");
    return result;
}

} // namespace signalbox
