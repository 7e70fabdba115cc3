#include "ui/widgets/boxes.h"

namespace signalbox::console {

namespace {

QBoxLayout* makeBox(QBoxLayout::Direction direction, QWidget* parent, int margin, int spacing) {
    auto* box = new QBoxLayout(direction, parent);
    box->setContentsMargins(margin, margin, margin, margin);
    box->setSpacing(spacing);
    return box;
}

} // namespace

QBoxLayout* makeRow(QWidget* parent, int margin, int spacing) {
    return makeBox(QBoxLayout::LeftToRight, parent, margin, spacing);
}

QBoxLayout* makeColumn(QWidget* parent, int margin, int spacing) {
    return makeBox(QBoxLayout::TopToBottom, parent, margin, spacing);
}

} // namespace signalbox::console
