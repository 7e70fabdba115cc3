#pragma once

#include "signalbox/definitions/definitions.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/definition_forms.h"

namespace signalbox::console {

/// A form that adds, edits or duplicates one entry of the definitions. It stays open behind the review.
class DefinitionForm : public ActionDialog {
protected:
    DefinitionForm(const Shell& shell, QWidget* parent, DefinitionKind kind, const FormStart& start,
                   const QString& explanation);

    /// Called once the definitions are read, unless the entry is new.
    virtual void fill(const Json& entry) = 0;
    /// Throws InvalidInput.
    virtual Json entry() const = 0;
    /// Whether it has read all that `entry` needs. Call `updateButtons` when that changes.
    virtual bool hasLoaded() const { return true; }
    /// For what the entry needs beside itself.
    virtual void prepareDocument(Json& /*document*/) const {}

    /// Unless the user has typed one.
    void suggestName(const QString& name);
    QString name() const { return m_name->text().trimmed(); }
    bool isNew() const { return m_mode == FormStart::Add; }

private:
    void takeBase(const StoredDefinitions& base, const QString& original);
    void review(const Shell& shell);

    DefinitionKind m_kind;
    FormStart::Mode m_mode;
    QLineEdit* m_name;
    Job m_reading;
    std::optional<StoredDefinitions> m_base;
};

/// Each is in a file of its own.
DefinitionForm* makeChannelForm(const Shell& shell, QWidget* parent, const FormStart& start);
DefinitionForm* makeRouteForm(const Shell& shell, QWidget* parent, const FormStart& start);
DefinitionForm* makeYamlForm(const Shell& shell, QWidget* parent, DefinitionKind kind, const FormStart& start);

} // namespace signalbox::console
