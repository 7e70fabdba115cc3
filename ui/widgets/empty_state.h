#pragma once

#include "ui/widgets/boxes.h"
#include "ui/widgets/labels.h"

namespace signalbox::console {

/// What stands in an empty place: what would fill it, and perhaps a way to do so.
class EmptyState : public QWidget {
public:
    explicit EmptyState(const QString& icon, QWidget* parent = nullptr);
    void say(const QString& title, const QString& text);
    QBoxLayout* buttons() const { return m_buttons; }
    /// Between the text and the buttons.
    void addContent(QWidget* widget);

private:
    QLabel* m_title;
    QLabel* m_text;
    QBoxLayout* m_buttons;
};

} // namespace signalbox::console
