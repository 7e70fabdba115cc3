#include "models/actions/definitions_plan.h"

#include "signalbox/queries/words.h"

#include <QRegularExpression>
#include <QSaveFile>

namespace signalbox::console {

DefinitionsPlan DefinitionsPlan::of(const Operator& actor, DefinitionsFile file, std::optional<int> basedOnRevision) {
    const ApplyReport changes = applyDefinitions(
        actor.forWriting(), file, {.dryRun = true, .by = actor.name(), .basedOnRevision = basedOnRevision});
    return {std::move(file), changes};
}

DefinitionsPlan DefinitionsPlan::ofEdit(const Operator& actor, const std::function<void(Json&)>& edit) {
    StoredDefinitions stored = currentDefinitions(actor.forReading());
    edit(stored.document);
    try {
        return of(actor, {"definitions", toYaml(stored.document)}, stored.revision);
    } catch (const InvalidInput& error) {
        // The user has never seen this file, so its line numbers mean nothing.
        static const QRegularExpression place(R"(\Adefinitions:[\d:]+\s*)");
        throw InvalidInput(QString(error.what()).remove(place).toStdString(), error.field());
    }
}

Report DefinitionsPlan::report() const {
    Report report{words::count(std::ssize(changes.changes), "change") + " to the definitions:", Tone::Info};
    for (const DefinitionChange& change : changes.changes) {
        report.remarks.push_back(change.line());
        if (change.action == DefinitionChange::Action::Remove)
            report.tone = Tone::Warning;
    }
    if (changes.changes.empty())
        report = {"Nothing would change."};
    for (const std::string& warning : changes.warnings)
        report.remarks.push_back("Warning: " + warning);
    return report;
}

Report DefinitionsPlan::apply(const Operator& actor) const {
    const ApplyReport applied =
        applyDefinitions(actor.forWriting(), file, {.by = actor.name(), .basedOnRevision = changes.basedOnRevision});
    return {"Applied " + words::count(std::ssize(applied.changes), "change") + '.'};
}

void exportDefinitions(const Operator& actor, const QString& path) {
    const QByteArray yaml = QByteArray::fromStdString(toYaml(currentDefinitions(actor.forReading()).document));
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(yaml) != yaml.size() || !file.commit())
        throw Error(("cannot write " + path + ": " + file.errorString()).toStdString());
}

} // namespace signalbox::console
