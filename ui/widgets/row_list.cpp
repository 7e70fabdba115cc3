#include "ui/widgets/row_list.h"

#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"

#include <QScrollArea>

namespace signalbox::console {

RowList::RowList(const QString& noun, const std::function<void()>& add)
    : m_noun(noun), m_scroll(new QScrollArea), m_lines(makeColumn(new QWidget, 0, theme::tight)),
      m_add(makeButton("+ Add a " + noun, "flat")) {
    m_add->setAccessibleName("Add a " + noun);
    m_scroll->setWidget(m_lines->parentWidget());
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->widget()->setAutoFillBackground(false);
    m_scroll->viewport()->setAutoFillBackground(false);
    QBoxLayout* column = makeColumn(this, 0, 0);
    column->addWidget(m_scroll);
    column->addWidget(m_add, 0, Qt::AlignLeft);
    fitHeight();
    connect(m_add, &QPushButton::clicked, this, [this, add] {
        add();
        if (!rows().isEmpty())
            rows().last()->setFocus();
    });
}

void RowList::append(QWidget* row) {
    auto* line = new QWidget;
    QPushButton* remove = makeButton("×", "flat");
    remove->setAccessibleName("Remove the " + m_noun);
    remove->setAutoDefault(true);
    QBoxLayout* parts = makeRow(line, 0, theme::tight);
    parts->addWidget(row, 1);
    parts->addWidget(remove);
    connect(remove, &QPushButton::clicked, line, [this, line] {
        m_add->setFocus();
        m_lines->removeWidget(line);
        line->deleteLater();
        fitHeight();
    });
    m_lines->addWidget(line, 0, Qt::AlignTop);

    QWidget* previous = m_add->previousInFocusChain();
    while (!(previous->focusPolicy() & Qt::TabFocus))
        previous = previous->previousInFocusChain();
    for (QWidget* part : line->findChildren<QWidget*>()) {
        if (part->focusPolicy() & Qt::TabFocus && part->window() == window() && !part->focusProxy())
            setTabOrder(std::exchange(previous, part), part);
    }
    line->show();
    fitHeight();
    if (isVisible())
        QMetaObject::invokeMethod(
            line, [this, line] { m_scroll->ensureWidgetVisible(line, 0, 0); }, Qt::QueuedConnection);
}

void RowList::fitHeight() {
    constexpr int lineHeight = 34;
    m_scroll->setFixedHeight(std::min(m_lines->count() * lineHeight, 7 * lineHeight / 2));
}

QWidgetList RowList::rows() const {
    QWidgetList all;
    for (int index = 0; index < m_lines->count(); ++index)
        all.append(m_lines->itemAt(index)->widget()->layout()->itemAt(0)->widget());
    return all;
}

void RowList::clear() {
    for (const QWidget* row : rows())
        delete row->parentWidget();
    fitHeight();
}

} // namespace signalbox::console
