#pragma once

#include "models/common/clock.h"
#include "models/tables/column.h"

#include <QAbstractTableModel>

namespace signalbox::console {

/// Records as a table.
class RecordModel : public QAbstractTableModel {
    Q_OBJECT
public:
    RecordModel(Columns columns, const Clock& clock, QObject* parent = nullptr);

    const Columns& columns() const { return m_columns; }
    /// Drops the rows.
    void setColumns(Columns columns);
    const Records& records() const { return m_records; }
    int rowOf(const QString& id) const;
    /// Changes the rows in place if their ids are the same, and else resets the model.
    void setRecords(const Records& records);
    /// Whether some cell changes by the second.
    bool showsPassingTime() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

protected:
    void insertRecords(int row, const Records& records);
    void removeRecords(int row, int count);
    /// Takes records for the same rows, and reports one range for those that differ.
    void updateRecords(const Records& records);

private:
    QString display(const Cell& cell, const Column& column) const;

    Columns m_columns;
    const Clock& m_clock;
    Records m_records;
};

} // namespace signalbox::console
