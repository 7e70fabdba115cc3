#include "ui/widgets/card.h"

#include "ui/widgets/labels.h"

namespace signalbox::console {

Card::Card(const QString& title) : m_body(makeColumn(this, 0, 0)) {
    setObjectName("card");
    if (title.isEmpty())
        return;
    m_header = makeRow(nullptr, 0, theme::tight);
    m_header->setContentsMargins(theme::roomy, theme::tight, theme::tight, 0);
    m_header->addStrut(30);
    m_header->addWidget(plainLabel(title, "strong"));
    m_header->addStretch();
    m_body->addLayout(m_header);
}

QBoxLayout* Card::addActionBar() {
    auto* bar = new QFrame;
    bar->setObjectName("actionBar");
    m_body->addWidget(bar);
    QBoxLayout* row = makeRow(bar);
    row->setContentsMargins(theme::roomy, theme::gap, theme::gap, theme::gap);
    row->addStrut(30);
    return row;
}

} // namespace signalbox::console
