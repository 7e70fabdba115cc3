#include "ui/widgets/row_list.h"

#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"

namespace signalbox::console {

RowList::RowList(const QString& noun, const std::function<void()>& add)
    : m_noun(noun), m_add(makeButton("Add a " + noun, "flat")) {
    makeColumn(this, 0, theme::tight)->addWidget(m_add, 0, Qt::AlignLeft);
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
        line->deleteLater();
    });
    auto* column = static_cast<QBoxLayout*>(layout());
    column->insertWidget(column->count() - 1, line);

    QWidget* previous = m_add->previousInFocusChain();
    while (!(previous->focusPolicy() & Qt::TabFocus))
        previous = previous->previousInFocusChain();
    for (QWidget* part : line->findChildren<QWidget*>()) {
        if (part->focusPolicy() & Qt::TabFocus && part->window() == window() && !part->focusProxy())
            setTabOrder(std::exchange(previous, part), part);
    }
    line->show();
}

QWidgetList RowList::rows() const {
    QWidgetList all;
    for (int index = 0; index < layout()->count() - 1; ++index)
        all.append(layout()->itemAt(index)->widget()->layout()->itemAt(0)->widget());
    return all;
}

void RowList::clear() {
    for (const QWidget* row : rows())
        delete row->parentWidget();
}

} // namespace signalbox::console
