#include "signalbox/definitions/revisions.h"

#include "signalbox/core/text.h"
#include "signalbox/definitions/changes.h"
#include "signalbox/definitions/undone_work.h"

#include <fmt/format.h>

namespace signalbox {
namespace {

void store(const Database& database, const CheckedDefinitions& checked, const ApplyReport& report,
           const ApplyOptions& options) {
    Json lines = Json::array();
    bool tableTriggersChange = false;
    for (const DefinitionChange& change : report.changes) {
        lines.push(change.line());
        tableTriggersChange = tableTriggersChange || change.kind == "table trigger";
    }

    const auto connection = database.connection();
    Transaction transaction(*connection);
    // This transaction holds up dispatch, so it must not outlast a laptop's lid.
    connection->script("set local idle_in_transaction_session_timeout = '15s'");
    // First, so that dispatch does not stand still while this waits for a busy table.
    if (connection->query("select has_function_privilege('signalbox.apply_table_triggers(jsonb)', 'execute')")
            .value()
            .boolean())
        connection->query("select signalbox.apply_table_triggers($1)", checked.compilation().tableTriggers);
    else if (tableTriggersChange)
        throw PermissionDenied("only the owner of the schema signalbox may change table triggers");
    connection->query("select signalbox.apply_definitions($1, $2, $3, $4, $5, $6, $7)", checked.document(),
                      checked.compilation().compiled, options.basedOnRevision.value_or(report.basedOnRevision), lines,
                      checked.origin(), options.by, options.note);
    if (!options.dryRun)
        transaction.commit();
}

ApplyReport changesToApply(const Database& database, const CheckedDefinitions& checked, const DefinitionsFiles& files,
                           const ApplyOptions& options) {
    checked.requireValid();
    const StoredDefinitions current = currentDefinitions(database);
    ApplyReport report{changesBetween(current.document, checked.document()), checked.warnings(), current.revision};
    // Whoever names the latest revision has seen it.
    if (!options.basedOnRevision) {
        const auto undone = undoneWork(database, files, checked.origin(), options.by, report.changes);
        report.warnings.insert(report.warnings.end(), undone.begin(), undone.end());
        report.undoesOthers = !undone.empty();
    }
    return report;
}

Result storedRevision(const Database& database, std::optional<int> revision) {
    Result found = database.query("select revision, document, signalbox.undone_renames(document::jsonb) as renames"
                                  " from signalbox.definition_revisions where revision = coalesce($1, revision)"
                                  " order by revision desc limit 1",
                                  revision);
    if (found.empty())
        throw NotFound(revision ? fmt::format("there is no revision {}", *revision)
                                : "no definitions have been applied yet");
    return found;
}

} // namespace

ApplyReport planFiles(const Database& database, const DefinitionsFiles& files, const ApplyOptions& options) {
    return changesToApply(database, CheckedDefinitions(files, CheckedDefinitions::outsideEvents(database)), files,
                          options);
}

ApplyReport applyFiles(const Database& database, const DefinitionsFiles& files, const ApplyOptions& options) {
    CheckedDefinitions checked(files, CheckedDefinitions::outsideEvents(database));
    ApplyReport report = changesToApply(database, checked, files, options);
    try {
        store(database, checked, report, options);
    } catch (const InvalidInput& error) {
        checked.addMistake(error.field(), error.what());
        checked.requireValid();
    }
    return report;
}

DefinitionsFile exportedRevision(const Database& database, std::optional<int> revision) {
    const Result stored = storedRevision(database, revision);
    const std::string number = stored[0]["revision"].text();
    return {"revision " + number,
            "# Revision " + number + " of the Signalbox definitions\n" + toYaml(stored[0]["document"].json())};
}

DefinitionsFile rollbackFile(const Database& database, int revision) {
    const Result stored = storedRevision(database, revision);
    Json document = stored[0]["document"].json();
    const Json renames = stored[0]["renames"].json();
    for (const Json& rename : renames.items())
        document.member(rename["section"].text()).member(rename["name"].text()).set("renamed_from", rename["now"]);
    return {"rollback to revision " + std::to_string(revision), toYaml(document)};
}

} // namespace signalbox
