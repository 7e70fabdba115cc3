#pragma once

#include "models/actions/definitions_plan.h"
#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

/// It runs in the background.
using Planner = std::function<DefinitionsPlan(const Operator&)>;

/// The one way in which definitions go live: it shows the changes and a backtest, and then applies.
void askToGoLive(const Shell& shell, QWidget* parent, const QString& title, const Planner& plan,
                 const std::function<void()>& applied = {});

/// These lead there.
void askToApplyFiles(const Shell& shell, QWidget* parent);
void askToApplyFolder(const Shell& shell, QWidget* parent);
void askToRemoveDefinition(const Shell& shell, QWidget* parent, DefinitionKind kind, const QString& name);
void askToRollBack(const Shell& shell, QWidget* parent, int revision);

QStringList definitionsFileTypes();

} // namespace signalbox::console
