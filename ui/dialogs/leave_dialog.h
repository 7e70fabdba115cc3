#pragma once

#include <QWidget>

#include <functional>

namespace signalbox::console {

/// Asks before another database is opened while the engine runs here for `database`.
void askToLeave(QWidget* parent, const QString& database, const std::function<void()>& leave);

} // namespace signalbox::console
