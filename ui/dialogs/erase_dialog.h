#pragma once

#include "signalbox/oversight/queries/events.h"
#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

/// Asks which field, and goes on to the preview. It is for `rows`, or with none, for all events of `filter`.
void askToEraseField(const Shell& shell, QWidget* parent, const std::string& field, const EventFilter& filter,
                     const std::vector<EventRow>& rows);

} // namespace signalbox::console
