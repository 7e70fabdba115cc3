#include "ui/widgets/range_buttons.h"

#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"

#include <QSettings>

#include <algorithm>

namespace signalbox::console {

RangeButtons::RangeButtons(const std::function<void()>& changed) {
    QBoxLayout* row = makeRow(this, 0, theme::tight);
    for (const char* text : {"5 min", "1 h", "24 h", "7 d", "30 d"}) {
        QPushButton* button = makeButton(text, "flat");
        button->setAccessibleName(QString("Charts over ") + text);
        button->setCheckable(true);
        button->setAutoExclusive(true);
        connect(button, &QPushButton::clicked, this, [changed, index = row->count()] {
            QSettings().setValue("chartRange", index);
            changed();
        });
        row->addWidget(button);
    }
}

ChartRange RangeButtons::range() {
    return static_cast<ChartRange>(std::clamp(QSettings().value("chartRange").toInt(), 0, 4));
}

void RangeButtons::showEvent(QShowEvent* /*event*/) {
    findChildren<QPushButton*>().at(static_cast<qsizetype>(range()))->setChecked(true);
}

} // namespace signalbox::console
