#include "signalbox/definitions/undone_work.h"

#include "signalbox/core/text.h"
#include "signalbox/definitions/changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>

namespace signalbox {
namespace {

constexpr int mostRevisionsLookedAt = 50;

/// One key of an entry that is about to change, or a whole entry that comes or goes.
struct ChangedPart {
    const DefinitionChange& change;
    std::optional<std::string> key;

    const Json& within(const Json& entry) const { return key ? entry[*key] : entry; }
    const Json& in(const Json& document) const {
        const auto section = std::ranges::find(definitionSections, change.kind, &DefinitionSection::kind);
        return section == definitionSections.end() ? document[change.name]
                                                   : within(document[section->key][change.name]);
    }
};

std::vector<ChangedPart> partsOf(const std::vector<DefinitionChange>& changes) {
    std::vector<ChangedPart> parts;
    for (const DefinitionChange& change : changes) {
        if (!change.before.isObject() || !change.after.isObject()) {
            parts.push_back({change, std::nullopt});
            continue;
        }
        std::set<std::string> keys;
        for (const Json* side : {&change.before, &change.after})
            std::ranges::copy(side->keys(), std::inserter(keys, keys.end()));
        for (const std::string& key : keys) {
            if (key != "renamed_from" && change.before[key] != change.after[key])
                parts.push_back({change, key});
        }
    }
    return parts;
}

/// The last revision that the files' author is known to have seen. An export names its own.
std::optional<int> lastRevisionSeen(const Database& database, const DefinitionsFiles& files, const std::string& origin,
                                    const std::string& by) {
    int exported = 0;
    for (const DefinitionsFile& file : files)
        std::sscanf(file.bytes.c_str(), "# Revision %9d of", &exported);
    if (exported > 0)
        return exported;
    const Result own = database.query(
        "select max(revision) from signalbox.definition_revisions where (applied_by, origin) = ($1, $2)", by, origin);
    return own.value().isNull() ? std::nullopt : std::optional(static_cast<int>(own.value().integer()));
}

} // namespace

std::vector<std::string> undoneWork(const Database& database, const DefinitionsFiles& files, const std::string& origin,
                                    const std::string& by, const std::vector<DefinitionChange>& changes) {
    const std::vector<ChangedPart> parts = partsOf(changes);
    if (parts.empty())
        return {};
    const std::optional<int> seen = lastRevisionSeen(database, files, origin, by);
    const Result revisions = database.query("select revision, applied_by, origin, document"
                                            " from signalbox.definition_revisions order by revision desc limit $1",
                                            mostRevisionsLookedAt + 1);
    std::vector<std::string> sentences;
    // Only the last change of each part counts.
    std::set<const ChangedPart*> traced;
    Json newer = revisions.empty() ? Json() : revisions[0]["document"].json();
    for (int index = 0; index + 1 < revisions.size() && traced.size() < parts.size(); ++index) {
        const Row revision = revisions[index];
        Json older = revisions[index + 1]["document"].json();
        const bool isAnothers = revision["applied_by"].view() != by;
        const bool isUnseen =
            seen && revision["revision"].integer() > *seen && (isAnothers || revision["origin"].view() != origin);
        std::set<std::string> undone;
        for (const ChangedPart& part : parts) {
            if (part.in(older) == part.in(newer) || !traced.insert(&part).second)
                continue;
            const bool bringsBack = part.in(older) == part.within(part.change.after) &&
                                    (!part.key || !ChangedPart{part.change, std::nullopt}.in(older).isNull());
            if (isUnseen || (isAnothers && bringsBack))
                undone.insert("the " + part.change.kind + ' ' + part.change.name);
        }
        if (!undone.empty())
            sentences.push_back(fmt::format("{} has applied revision {} since, and this undoes what that did to {}",
                                            revision["applied_by"].view(), revision["revision"].view(),
                                            storableText(joined({undone.begin(), undone.end()}), 300)));
        newer = std::move(older);
    }
    return sentences;
}

} // namespace signalbox
