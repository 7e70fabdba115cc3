#pragma once

#include "models/common/clock.h"

#include <QWidget>

class QDateTimeEdit;

namespace signalbox::console {

/// To the second, in the zone that is on screen, and at first now.
QDateTimeEdit* makeTimeEdit(const QString& name, const Clock& clock);

/// Asks for a range of time in the zone that is on screen. Without bounds to begin with, it offers the last hour.
void pickPeriod(QWidget* parent, const Clock& clock, const QDateTime& since, const QDateTime& until,
                const std::function<void(const QDateTime& since, const QDateTime& until)>& picked);

} // namespace signalbox::console
