#pragma once

#include "ui/theme/theme.h"

#include <QBoxLayout>

namespace signalbox::console {

QBoxLayout* makeRow(QWidget* parent = nullptr, int margin = 0, int spacing = theme::gap);
QBoxLayout* makeColumn(QWidget* parent = nullptr, int margin = 0, int spacing = theme::gap);

} // namespace signalbox::console
