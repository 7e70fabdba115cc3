#pragma once

#include <QWidget>

#include <functional>

class QBoxLayout;
class QPushButton;
class QScrollArea;

namespace signalbox::console {

/// Rows of a form that the user adds and removes. More than three scroll, so that the form stays on the screen.
class RowList : public QWidget {
public:
    /// `noun` is what one row is, as in "condition". The button below the rows calls `add`.
    RowList(const QString& noun, const std::function<void()>& add);

    /// Takes the widget, puts a button that removes it beside it, and gives it its place in the order of tabs.
    void append(QWidget* row);
    QWidgetList rows() const;
    void clear();

private:
    void fitHeight();

    QString m_noun;
    QScrollArea* m_scroll;
    QBoxLayout* m_lines;
    QPushButton* m_add;
};

} // namespace signalbox::console
