#pragma once

#include "models/common/clock.h"

#include <QWidget>

namespace signalbox::console {

/// Asks for a range of time in the zone that is on screen. Without bounds to begin with, it offers the last hour.
void pickPeriod(QWidget* parent, const Clock& clock, const QDateTime& since, const QDateTime& until,
                const std::function<void(const QDateTime& since, const QDateTime& until)>& picked);

} // namespace signalbox::console
