#include "ui/dialogs/source_dialog.h"

#include "models/actions/definitions_plan.h"
#include "models/common/wording.h"
#include "models/forms/definition_draft.h"
#include "signalbox/sources/source_kind.h"
#include "signalbox/yaml/yaml_node.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/recipes.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/json_highlighter.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace signalbox::console {
namespace {

const char* const aboutSources =
    "A source takes webhooks at POST /v1/sources/NAME, and its events are named NAME.TYPE. "
    "Write the secret as ${env:NAME} or ${file:PATH}.";

std::vector<Recipe> startingPointsOfSources() {
    std::vector<Recipe> recipes = recipesFor("sources");
    for (const SourceKind& kind : sourceKinds()) {
        const QString name = toQString(kind.name);
        Json entry{{"kind", kind.name}, {"secret", "${env:" + name.toUpper().toStdString() + "_SECRET}"}};
        if (std::ranges::count(kind.keys, "auth") > 0)
            entry.set("auth", "bearer");
        recipes.push_back({name + ": " + toQString(kind.summary), {}, name, entry});
    }
    return recipes;
}

} // namespace

void askToDefineSource(const Shell& shell, QWidget* parent, const QString& name) {
    const bool edits = !name.isEmpty();
    auto* dialog = new ActionDialog(shell, parent, edits ? "Edit the source " + name : "Add a source", aboutSources,
                                    edits ? "Save" : "Add source");
    QComboBox* start = edits ? nullptr : dialog->addField("Start from", makeComboBox("Start from"));
    QLineEdit* nameEdit = dialog->addField("Name", makeLineEdit("Name", "shop"));
    QPlainTextEdit* settings = dialog->addField("Settings", makeJsonEdit("Settings"));
    dialog->onConfirm([=] {
        return [=, chosen = nameEdit->text(),
                source = readYaml(settings->toPlainText().toStdString()).toJson()](const Operator& actor, Progress&) {
            const auto put = [&](Json& document) { putEntry(document, DefinitionKind::Source, chosen, source, edits); };
            return DefinitionsPlan::ofEdit(actor, put).apply(actor);
        };
    });

    if (start) {
        const std::vector<Recipe> recipes = startingPointsOfSources();
        QObject::connect(start, &QComboBox::currentIndexChanged, dialog, [=](int index) {
            const Recipe& recipe = recipes.at(index);
            if (!nameEdit->isModified())
                nameEdit->setText(recipe.name);
            // As an edit, so that undo brings back what was typed.
            settings->selectAll();
            settings->insertPlainText(toQString(toYaml(recipe.entry)));
            dialog->setExplanation(aboutSources + (' ' + recipe.advice));
        });
        for (const Recipe& recipe : recipes)
            start->addItem(recipe.title);
    } else {
        nameEdit->setText(name);
        nameEdit->setReadOnly(true);
        dialog->prepare(
            "Reading…",
            [](const Operator& actor, Progress&) { return currentDefinitions(actor.forReading()).document; },
            [=](const Json& document) {
                settings->setPlainText(toQString(toYaml(document["sources"][name.toStdString()])));
            });
    }
    dialog->open();
}

} // namespace signalbox::console
