#pragma once

#include <QWidget>

#include <functional>

class QPushButton;

namespace signalbox::console {

/// Rows of a form that the user adds and removes.
class RowList : public QWidget {
public:
    /// `noun` is what one row is, as in "condition". The button below the rows calls `add`.
    RowList(const QString& noun, const std::function<void()>& add);

    /// Takes the widget, puts a button that removes it beside it, and gives it its place in the order of tabs.
    void append(QWidget* row);
    QWidgetList rows() const;
    void clear();

private:
    QString m_noun;
    QPushButton* m_add;
};

} // namespace signalbox::console
