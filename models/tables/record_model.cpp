#include "models/tables/record_model.h"

#include "models/common/wording.h"

namespace signalbox::console {
namespace {

QVariant alignmentOf(const Column& column) {
    return static_cast<int>(Qt::AlignVCenter | (column.isNumeric() ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

RecordModel::RecordModel(Columns columns, const Clock& clock, QObject* parent)
    : QAbstractTableModel(parent), m_columns(std::move(columns)), m_clock(clock) {
    connect(&clock, &Clock::styleChanged, this, [this] {
        if (!m_records.isEmpty())
            Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    });
}

void RecordModel::setColumns(Columns columns) {
    beginResetModel();
    m_columns = std::move(columns);
    m_records.clear();
    endResetModel();
}

int RecordModel::rowOf(const QString& id) const {
    const auto found = std::ranges::find(m_records, id, &Record::id);
    return found == m_records.end() ? -1 : static_cast<int>(found - m_records.begin());
}

bool RecordModel::showsPassingTime() const {
    return !m_records.isEmpty() && std::ranges::any_of(m_columns, [this](const Column& column) {
        return column.kind == Column::Kind::Countdown ||
               (column.kind == Column::Kind::Time && m_clock.style() == Clock::Style::Relative);
    });
}

void RecordModel::setRecords(const Records& records) {
    if (std::ranges::equal(m_records, records, {}, &Record::id, &Record::id))
        return updateRecords(records);
    beginResetModel();
    m_records = records;
    endResetModel();
}

void RecordModel::updateRecords(const Records& records) {
    int first = -1;
    int last = -1;
    for (int row = 0; row < records.size(); ++row) {
        if (records[row] == m_records.at(row))
            continue;
        last = row;
        first = first < 0 ? row : first;
    }
    m_records = records;
    if (first >= 0)
        Q_EMIT dataChanged(index(first, 0), index(last, columnCount() - 1));
}

void RecordModel::insertRecords(int row, const Records& records) {
    if (records.isEmpty())
        return;
    beginInsertRows({}, row, row + static_cast<int>(records.size()) - 1);
    m_records = m_records.first(row) + records + m_records.sliced(row);
    endInsertRows();
}

void RecordModel::removeRecords(int row, int count) {
    if (count <= 0)
        return;
    beginRemoveRows({}, row, row + count - 1);
    m_records.remove(row, count);
    endRemoveRows();
}

int RecordModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_records.size());
}

int RecordModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QString RecordModel::display(const Cell& cell, const Column& column) const {
    if (const auto* number = std::get_if<qint64>(&cell.value))
        return column.kind == Column::Kind::Bytes  ? formatBytes(*number)
               : column.kind == Column::Kind::Span ? formatSpan(*number)
                                                   : formatCount(*number);
    if (const auto* time = std::get_if<QDateTime>(&cell.value)) {
        if (column.kind != Column::Kind::Countdown)
            return m_clock.brief(*time);
        const qint64 left = m_clock.now().msecsTo(*time);
        return !time->isValid() ? "no limit" : left < 1000 ? "due" : formatSpan(left);
    }
    if (const auto* status = std::get_if<Status>(&cell.value))
        return labelOf(status->name);
    const auto* text = std::get_if<QString>(&cell.value);
    return text ? *text : QString();
}

QVariant RecordModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Record& record = m_records[index.row()];
    const Column& column = m_columns[index.column()];
    const Cell& cell = record.cells[index.column()];
    switch (role) {
    case Qt::DisplayRole:
        return record.gone && column.kind == Column::Kind::Badge ? "Moved on" : display(cell, column);
    case Qt::ToolTipRole: {
        const auto* time = std::get_if<QDateTime>(&cell.value);
        const QString text = time ? m_clock.exact(*time) : cell.hint.isEmpty() ? display(cell, column) : cell.hint;
        // A tooltip reads markup if it sees any, so it is always given some, with the text escaped.
        return text.isEmpty() ? QVariant() : "<qt>" + shortened(text, 400).toHtmlEscaped() + "</qt>";
    }
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    default:
        return {};
    }
}

QVariant RecordModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= m_columns.size())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(m_columns[section]);
    return role == Qt::DisplayRole ? m_columns[section].title : QVariant();
}

} // namespace signalbox::console
