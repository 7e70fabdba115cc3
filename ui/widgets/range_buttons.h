#pragma once

#include "models/status/plot.h"

#include <QWidget>

#include <functional>

namespace signalbox::console {

/// Chooses how far back charts go. All pages share the choice.
class RangeButtons : public QWidget {
public:
    explicit RangeButtons(const std::function<void()>& changed);

    static ChartRange range();

protected:
    void showEvent(QShowEvent* event) override;
};

} // namespace signalbox::console
