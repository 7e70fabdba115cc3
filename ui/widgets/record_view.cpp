#include "ui/widgets/record_view.h"

#include "ui/theme/theme.h"
#include "ui/widgets/cell_delegate.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QHelpEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QSettings>

namespace signalbox::console {

RecordView::RecordView(const QString& name, RecordModel* model)
    : m_model(model), m_userWidths(QSettings().value("columns/" + name).toMap()) {
    model->setParent(this);
    setAccessibleName(name);
    setModel(model);
    setItemDelegate(new CellDelegate(*this));
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    setVerticalScrollMode(ScrollPerItem);
    setHorizontalScrollMode(ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(theme::rowHeight);
    verticalHeader()->setDefaultSectionSize(theme::rowHeight);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setMinimumSectionSize(48);
    keepSelectionAcrossResets();

    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this, name](int section, int, int width) {
        if (m_fitting || width == 0)
            return;
        m_userWidths.insert(m_model->columns()[section].name, width);
        QSettings().setValue("columns/" + name, m_userWidths);
        fitColumns();
    });
    connect(this, &QTableView::doubleClicked, this, &RecordView::open);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (isLink(index))
            open(index);
    });
}

void RecordView::keepSelectionAcrossResets() {
    connect(m_model, &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { m_selectedIds = idsOf(selectedRecords()); });
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] {
        fitColumns();
        for (const QString& id : std::as_const(m_selectedIds)) {
            if (const int row = m_model->rowOf(id); row >= 0)
                selectionModel()->setCurrentIndex(m_model->index(row, 0),
                                                  QItemSelectionModel::Select | QItemSelectionModel::Rows);
        }
        if (!m_selectedIds.isEmpty())
            Q_EMIT selectedRowsChanged();
    });
}

void RecordView::fitColumns() {
    const Columns& columns = m_model->columns();
    const auto widthOf = [this](const Column& column) { return m_userWidths.value(column.name, column.width).toInt(); };
    const auto grows = [this](const Column& column) {
        return column.stretches() && !m_userWidths.contains(column.name);
    };
    int spare = viewport()->width();
    for (const Column& column : columns)
        spare -= widthOf(column);
    QList<bool> hidden(columns.size(), false);
    int shares = 0;
    for (qsizetype at = columns.size() - 1; at >= 0; --at) {
        hidden[at] = spare < 0 && columns[at].shown == Column::Shown::IfRoom;
        spare += hidden[at] ? widthOf(columns[at]) : 0;
        shares += !hidden[at] && grows(columns[at]) ? columns[at].width : 0;
    }

    const QScopedValueRollback fitting(m_fitting, true);
    for (int at = 0; at < columns.size(); ++at) {
        setColumnHidden(at, hidden[at]);
        if (hidden[at])
            continue;
        const int extra = grows(columns[at]) ? spare * columns[at].width / shares : 0;
        spare -= extra;
        shares -= grows(columns[at]) ? columns[at].width : 0;
        setColumnWidth(at, widthOf(columns[at]) + extra);
    }
}

void RecordView::fitRows(int least, int most) {
    const int rows = m_model->rowCount();
    const int header = horizontalHeader()->isHidden() ? 0 : theme::rowHeight + 2;
    setFixedHeight(header + std::clamp(rows, least, most) * theme::rowHeight -
                   (rows > most ? theme::rowHeight / 2 : 0));
}

Records RecordView::selectedRecords() const {
    QList<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            rows.append(row);
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    Records selected;
    for (const int row : std::as_const(rows))
        selected.append(m_model->records().value(row));
    return selected;
}

Record RecordView::currentRecord() const {
    return selectionModel()->isSelected(currentIndex()) ? m_model->records().value(currentIndex().row())
                                                        : selectedRecords().value(0);
}

bool RecordView::isLink(const QModelIndex& index) const {
    return index.isValid() && m_model->columns()[index.column()].link;
}

void RecordView::open(const QModelIndex& index) {
    const Record record = m_model->records().value(index.row());
    if (isLink(index))
        Q_EMIT linkOpened(m_model->columns()[index.column()].link(record));
    else if (index.isValid())
        Q_EMIT rowOpened();
}

void RecordView::setCopied(const QString& what, std::function<QString(const Record&)> text) {
    m_copiedName = what;
    m_copied = std::move(text);
}

void RecordView::copySelection() const {
    QStringList lines;
    std::ranges::transform(selectedRecords(), std::back_inserter(lines), m_copied);
    QApplication::clipboard()->setText(lines.join('\n'));
}

void RecordView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    Q_EMIT selectedRowsChanged();
}

void RecordView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    viewport()->update();
}

bool RecordView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        const QModelIndex index = event->type() == QEvent::Leave
                                      ? QModelIndex()
                                      : indexAt(static_cast<QMouseEvent*>(event)->position().toPoint());
        viewport()->setCursor(isLink(index) ? Qt::PointingHandCursor : Qt::ArrowCursor);
        if (std::exchange(m_hoveredRow, index.row()) != index.row())
            viewport()->update();
    } else if (event->type() == QEvent::Resize) {
        fitColumns();
    }
    return QTableView::viewportEvent(event);
}

void RecordView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (m_model->rowCount() > 0 || m_placeholder.isEmpty())
        return;
    QPainter painter(viewport());
    painter.setPen(theme::colours().muted);
    painter.drawText(viewport()->rect().adjusted(theme::margin, 0, -theme::margin, 0),
                     Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

void RecordView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        copySelection();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        open(currentIndex());
    else if (event->key() == Qt::Key_Escape && selectionModel()->hasSelection() && !window()->isModal())
        clearSelection();
    else if (event->key() == Qt::Key_Down && !selectionModel()->hasSelection())
        selectRow(std::max(rowAt(0), 0));
    else
        QTableView::keyPressEvent(event);
}

void RecordView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(actions());
    menu->addSeparator();
    if (selectionModel()->hasSelection()) {
        menu->addAction("Copy " + m_copiedName + "\tCtrl+C", this, &RecordView::copySelection);
        menu->addAction("Copy cell", this,
                        [text = currentIndex().data().toString()] { QApplication::clipboard()->setText(text); });
    }
    if (!m_userWidths.isEmpty()) {
        menu->addAction("Reset column widths", this, [this] {
            m_userWidths.clear();
            QSettings().remove("columns/" + accessibleName());
            fitColumns();
        });
    }
    menu->popup(event->globalPos());
}

} // namespace signalbox::console
