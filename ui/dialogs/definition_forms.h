#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

struct FormStart {
    enum Mode { Add, Edit, Duplicate };
    Mode mode = Add;
    /// Of the entry to edit or duplicate. For a new one, a suggestion.
    QString name = {};
};

/// Opens the form for any kind but a C++ task.
void askToDefine(const Shell& shell, QWidget* parent, DefinitionKind kind, const FormStart& start = {});
/// Opens the form for a new route on events of this name, with the values of one of them: by default the latest.
void askToRoute(const Shell& shell, QWidget* parent, const QString& event, const std::optional<EventId>& example = {});

} // namespace signalbox::console
