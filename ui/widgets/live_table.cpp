#include "ui/widgets/live_table.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

#include <QScrollBar>

namespace signalbox::console {

LiveTable::LiveTable(const QString& name, KeysetModel* model)
    : RecordView(name, model), m_list(model), m_pill(makeButton({}, "pill")) {
    m_pill->setParent(this);
    m_pill->setObjectName("newRows");
    m_pill->setShortcut(QKeySequence("N"));
    setPlainToolTip(m_pill, "Show them (N)");
    m_pill->hide();
    connect(m_pill, &QPushButton::clicked, this, [this] {
        scrollToTop();
        m_list->reload();
    });
    model->setAttention([this] { return attention(); });
    connect(model, &KeysetModel::statusChanged, this, &LiveTable::updatePill);
    // Queued, because the scroll bar also moves while the model is changing.
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &LiveTable::loadNearEdges, Qt::QueuedConnection);
    connect(model, &KeysetModel::statusChanged, this, &LiveTable::loadNearEdges, Qt::QueuedConnection);

    // When the window on the list slides, the rows on screen stay where they are.
    const auto remember = [this] { m_topRowBefore = verticalScrollBar()->value(); };
    connect(model, &KeysetModel::rowsAboutToBeInserted, this, remember);
    connect(model, &KeysetModel::rowsAboutToBeRemoved, this, remember);
    connect(model, &KeysetModel::rowsInserted, this, [this](const QModelIndex&, int first, int last) {
        if (first == 0 && m_list->rowCount() > last + 1)
            shiftBy(last + 1);
    });
    connect(model, &KeysetModel::rowsRemoved, this, [this](const QModelIndex&, int first, int last) {
        if (first < m_topRowBefore)
            shiftBy(first - std::min(last + 1, m_topRowBefore));
    });
}

void LiveTable::shiftBy(int rows) {
    updateGeometries();
    verticalScrollBar()->setValue(m_topRowBefore + rows);
}

KeysetModel::Attention LiveTable::attention() const {
    KeysetModel::Attention attention;
    attention.holdsRows = selectionModel()->hasSelection() || verticalScrollBar()->value() > 0 || hoveredRow() >= 0;
    const int first = verticalScrollBar()->value();
    attention.watchedIds = idsOf(m_list->records().mid(first, viewport()->height() / theme::rowHeight + 2));
    if (const Record current = currentRecord(); !current.isEmpty() && !attention.watchedIds.contains(current.id))
        attention.watchedIds.append(current.id);
    return attention;
}

void LiveTable::loadNearEdges() {
    constexpr int rowsAhead = 30;
    if (!m_list->error().isEmpty() || m_list->isScanStopped())
        return;
    const int top = verticalScrollBar()->value();
    if (top + viewport()->height() / theme::rowHeight + rowsAhead >= m_list->rowCount())
        m_list->loadBelow();
    if (top < rowsAhead)
        m_list->loadAbove();
}

void LiveTable::updatePill() {
    const int count = m_list->newCount();
    // Only the rows on screen are watched, so this is no count of all that have.
    const int gone = m_list->goneCount();
    m_pill->setVisible(count > 0 || gone > 0);
    m_pill->setText(count >= KeysetModel::maxNewCount ? formatCount(KeysetModel::maxNewCount) + "+ new"
                    : count > 0                       ? formatCount(count) + " new"
                                                      : QString("Some have moved on"));
}

} // namespace signalbox::console
