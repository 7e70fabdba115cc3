#include "ui/dialogs/definition_form.h"

#include "models/forms/definition_draft.h"
#include "ui/dialogs/apply_dialog.h"

namespace signalbox::console {
namespace {

QString titleOfForm(DefinitionKind kind, const FormStart& start) {
    const QString noun = toQString(nameOf(kind));
    if (start.mode == FormStart::Add)
        return kind == DefinitionKind::Event ? "Define an event" : "Add a " + noun;
    return (start.mode == FormStart::Edit ? "Edit the " : "Duplicate the ") + noun + ' ' + start.name;
}

} // namespace

DefinitionForm::DefinitionForm(const Shell& shell, QWidget* parent, DefinitionKind kind, const FormStart& start,
                               const QString& explanation)
    : ActionDialog(shell, parent, titleOfForm(kind, start), explanation, "Review…"), m_kind(kind), m_mode(start.mode),
      m_name(addField("Name", makeLineEdit("Name"))) {
    m_name->setText(start.name + (m_mode == FormStart::Duplicate ? "-copy" : ""));
    m_name->selectAll();
    form()->setRowVisible(0, m_mode != FormStart::Edit);
    setChangesNothing();
    connect(m_name, &QLineEdit::textChanged, this, &ActionDialog::updateButtons);
    setReady([this] { return m_base && hasLoaded() && !name().isEmpty(); });
    onProceed([this, shell] { review(shell); });
    connect(&m_reading, &Job::failed, this, &ActionDialog::fail);
    m_reading.start([database = shell.session.actor().forReading()](Progress&) { return currentDefinitions(database); },
                    [this, original = start.name](const StoredDefinitions& base) { takeBase(base, original); });
}

void DefinitionForm::takeBase(const StoredDefinitions& base, const QString& original) {
    if (!isNew()) {
        const Json* stored = base.document[nameOf(m_kind) + 's'].find(original.toStdString());
        if (!stored)
            return fail("The definitions file has no " + toQString(nameOf(m_kind)) + ' ' + original + '.');
        Json copy = *stored;
        if (m_mode == FormStart::Duplicate)
            copy.erase("renamed_from");
        fill(copy);
    }
    m_base = base;
    updateButtons();
}

void DefinitionForm::suggestName(const QString& name) {
    if (isNew() && !m_name->isModified())
        m_name->setText(name);
}

void DefinitionForm::review(const Shell& shell) {
    Json edited = m_base->document;
    prepareDocument(edited);
    putEntry(edited, m_kind, name(), entry(), m_mode == FormStart::Edit);
    attempt(
        "Checking…",
        [base = *m_base, edited](const Operator& actor, Progress&) {
            return DefinitionsPlan::ofEdit(actor, "the console", base, edited);
        },
        [this, shell](const DefinitionsPlan& plan) {
            askToGoLive(
                shell, this, windowTitle(), [plan](const Operator&) { return plan; }, [this] { accept(); });
        });
}

void askToDefine(const Shell& shell, QWidget* parent, DefinitionKind kind, const FormStart& start) {
    (kind == DefinitionKind::Channel ? makeChannelForm(shell, parent, start)
     : kind == DefinitionKind::Route ? makeRouteForm(shell, parent, start)
                                     : makeYamlForm(shell, parent, kind, start))
        ->open();
}

} // namespace signalbox::console
