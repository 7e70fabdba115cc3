#include "models/forms/definition_draft.h"
#include "signalbox/oversight/review/proposal.h"
#include "signalbox/sources/source_kind.h"
#include "ui/dialogs/definition_form.h"
#include "ui/dialogs/recipes.h"
#include "ui/widgets/json_highlighter.h"

namespace signalbox::console {
namespace {

QString aboutKind(DefinitionKind kind) {
    if (kind == DefinitionKind::Source)
        return "A source takes webhooks at POST /v1/sources/NAME, and its events are named NAME.TYPE. Write the secret "
               "as ${env:NAME} or ${file:PATH}.";
    if (kind == DefinitionKind::Event)
        return "A schema checks its payloads, and routes and waits can go by its filterable fields. Both can be "
               "proposed from stored payloads or from an example.";
    return kind == DefinitionKind::Schedule ? "A schedule emits an event at each tick of a cron expression."
                                            : "A workflow runs its steps for each event that fits. Executions under "
                                              "way keep the steps that they began with.";
}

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

/// For the kinds whose entries are best written as they stand in the file.
class YamlForm : public DefinitionForm {
public:
    YamlForm(const Shell& shell, QWidget* parent, DefinitionKind kind, const FormStart& start)
        : DefinitionForm(shell, parent, kind, start, aboutKind(kind)), m_yaml(makeJsonEdit("Definition")) {
        if (kind == DefinitionKind::Event)
            offerProposals();
        else if (kind == DefinitionKind::Source && isNew())
            offerRecipes();
        else if (isNew())
            m_yaml->setPlainText(kind == DefinitionKind::Schedule
                                     ? "cron: \"0 2 * * *\"\ntimezone: UTC\nemit: day.closed\n"
                                     : "event: order.placed\nsteps:\n  - id: pause\n    sleep: 1h\n");
        m_yaml->setFixedHeight(250);
        addField("Definition", m_yaml);
    }

private:
    /// As an edit, so that undo brings back what was typed.
    void fill(const Json& entry) override {
        m_yaml->selectAll();
        m_yaml->insertPlainText(toQString(toYaml(entry)));
        m_yaml->moveCursor(QTextCursor::Start);
    }

    Json entry() const override {
        const Json written = yamlIn("the definition", m_yaml->toPlainText());
        return written.isNull() ? Json::object() : written;
    }

    void offerRecipes() {
        QComboBox* start = addField("Start from", makeComboBox("Start from"));
        const std::vector<Recipe> recipes = startingPointsOfSources();
        connect(start, &QComboBox::currentIndexChanged, this, [this, recipes](int index) {
            const Recipe& recipe = recipes.at(index);
            suggestName(recipe.name);
            fill(recipe.entry);
            setExplanation(aboutKind(DefinitionKind::Source) + ' ' + recipe.advice);
        });
        for (const Recipe& recipe : recipes)
            start->addItem(recipe.title);
    }

    void offerProposals() {
        auto* field = new QWidget;
        QLineEdit* example = makeLineEdit("Example", "An example payload. Empty: the stored ones");
        example->setMaxLength(static_cast<int>(maxPayloadBytes));
        QPushButton* propose = makeButton("Propose");
        QBoxLayout* row = makeRow(field, 0, theme::tight);
        row->addWidget(example, 1);
        row->addWidget(propose);
        field->setFocusPolicy(Qt::TabFocus);
        field->setFocusProxy(example);
        addField("Propose from", field);
        connect(propose, &QPushButton::clicked, this, [this, example] {
            attempt(
                "Reading payloads…",
                [event = name().toStdString(), typed = example->text().trimmed().toStdString()](const Operator& actor,
                                                                                                Progress&) {
                    return proposedEvent(typed.empty() ? storedPayloads(actor.forReading(), event)
                                                       : std::vector<Json>(1, Json::parsePayload(typed)));
                },
                [this](const Json& proposal) { fill(proposal); });
        });
    }

    QPlainTextEdit* m_yaml;
};

} // namespace

DefinitionForm* makeYamlForm(const Shell& shell, QWidget* parent, DefinitionKind kind, const FormStart& start) {
    return new YamlForm(shell, parent, kind, start);
}

} // namespace signalbox::console
