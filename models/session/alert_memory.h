#pragma once

#include "models/session/health.h"

#include <QMap>

#include <chrono>

namespace signalbox::console {

/// Something that is worth a desktop notification.
struct Alert {
    QString database;
    QString title;
    QString text;
    Link place;
};

/// Decides when one database's health is news: when it has a new cause that is at least as bad as what it had. What
/// it has when it is first seen is no news, and nor is a cause that was there within the last five minutes.
class AlertMemory {
public:
    using Time = std::chrono::steady_clock::time_point;

    std::optional<Alert> take(const QString& database, const Health& health, Time now);

private:
    /// When each cause was last seen.
    QMap<QString, Time> m_causes;
    /// As it was when it could last be read.
    std::optional<Standing> m_standing;
};

} // namespace signalbox::console
