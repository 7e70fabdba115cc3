#pragma once

#include "models/tables/record_model.h"

#include <QTableView>

namespace signalbox::console {

/// Every table of the console. It fits its columns to its width, remembers those that the user has sized, keeps
/// the selection by id, and lists its actions in the context menu.
class RecordView : public QTableView {
    Q_OBJECT
public:
    /// `name` is the accessible name and the key of the saved layout. The view takes the model.
    RecordView(const QString& name, RecordModel* model);

    RecordModel& records() const { return *m_model; }
    Records selectedRecords() const;
    /// The selected row that the keyboard is on, or else the first selected. Empty if there is none.
    Record currentRecord() const;
    int hoveredRow() const { return m_hoveredRow; }

    /// What Ctrl+C copies of each selected row, and what the menu calls that. By default it is the row's id.
    void setCopied(const QString& what, std::function<QString(const Record&)> text);
    bool isLink(const QModelIndex& index) const;
    /// Makes it as high as its rows, from `least` to `most`. Half a row shows that there are more.
    void fitRows(int least, int most);
    /// Shown while there are no rows.
    void setPlaceholder(const QString& text) { m_placeholder = text; }

Q_SIGNALS:
    void selectedRowsChanged();
    void linkOpened(const Link& link);
    /// By Enter or a double click.
    void rowOpened();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void fitColumns();
    void keepSelectionAcrossResets();
    void copySelection() const;
    void open(const QModelIndex& index);

    RecordModel* m_model;
    QString m_copiedName = "id";
    std::function<QString(const Record&)> m_copied = &Record::id;
    QString m_placeholder;
    QVariantMap m_userWidths;
    QStringList m_selectedIds;
    int m_hoveredRow = -1;
    bool m_fitting = false;
};

} // namespace signalbox::console
