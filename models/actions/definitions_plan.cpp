#include "models/actions/definitions_plan.h"

#include "models/common/wording.h"
#include "signalbox/definitions/changes.h"
#include "signalbox/definitions/rebase.h"
#include "signalbox/definitions/revisions.h"

#include <QRegularExpression>
#include <QSaveFile>

namespace signalbox::console {
namespace {

/// The user has never seen the file that is written for an edit, so its line numbers mean nothing.
std::string withoutPlaces(const std::string& origin, const std::string& lines) {
    const QRegularExpression place('^' + QRegularExpression::escape(toQString(origin)) + ":\\d+: ",
                                   QRegularExpression::MultilineOption);
    return toQString(lines).remove(place).toStdString();
}

} // namespace

DefinitionsPlan DefinitionsPlan::of(const Operator& actor, DefinitionsFiles files, std::optional<int> basedOn) {
    const ApplyOptions options{.dryRun = true, .by = actor.name(), .basedOnRevision = basedOn};
    try {
        const ApplyReport changes = applyFiles(actor.forWriting(), files, options);
        return {std::move(files), changes};
    } catch (const PermissionDenied&) {
        // Who may not apply may still see what would change, and try it.
        const ApplyReport changes = planFiles(actor.forReading(), files, options);
        return {std::move(files), changes};
    }
}

DefinitionsPlan DefinitionsPlan::ofRollback(const Operator& actor, int revision) {
    DefinitionsPlan plan = of(actor, {rollbackFile(actor.forReading(), revision)});
    plan.takenBack = TakenBack(actor.forReading(), plan.files);
    const std::vector<std::string> lines = plan.takenBack.lines();
    plan.changes.warnings.insert(plan.changes.warnings.begin(), lines.begin(), lines.end());
    return plan;
}

DefinitionsPlan DefinitionsPlan::ofEdit(const Operator& actor, const std::string& origin, const StoredDefinitions& base,
                                        const Json& edited) {
    const StoredDefinitions latest = currentDefinitions(actor.forReading());
    const Rebased rebased =
        latest.revision == base.revision ? Rebased{edited, {}} : rebase(base.document, edited, latest.document);
    try {
        DefinitionsPlan plan = of(actor, {DefinitionsFile{origin, toYaml(rebased.document)}}, latest.revision);
        plan.changes.basedOnRevision = latest.revision;
        std::vector<std::string>& warnings = plan.changes.warnings;
        for (std::string& warning : warnings)
            warning = withoutPlaces(origin, warning);
        if (!rebased.overwritten.empty())
            warnings.insert(
                warnings.begin(),
                "someone else has changed the " + joined(rebased.overwritten, " and the ") +
                    " since you began. Applying this replaces their change, which is shown below as the old value");
        return plan;
    } catch (const InvalidInput& error) {
        throw InvalidInput(withoutPlaces(origin, error.what()));
    }
}

Report DefinitionsPlan::apply(const Operator& actor, const std::string& note) const {
    const ApplyReport applied = applyFiles(
        actor.forWriting(), files, {.by = actor.name(), .basedOnRevision = changes.basedOnRevision, .note = note});
    return {applied.changes.empty() ? "Nothing changed." : "Applied " + countChanges(applied.changes) + '.'};
}

void saveText(const QString& path, const std::string& text) {
    const QByteArray bytes = QByteArray::fromStdString(text);
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
        throw Error(("cannot write " + path + ": " + file.errorString()).toStdString());
}

} // namespace signalbox::console
