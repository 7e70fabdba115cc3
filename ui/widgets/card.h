#pragma once

#include "ui/widgets/boxes.h"

#include <QFrame>

namespace signalbox::console {

/// A raised surface, with a title row if it has a title.
class Card : public QFrame {
public:
    explicit Card(const QString& title = {});
    QBoxLayout* header() const { return m_header; }
    QBoxLayout* body() const { return m_body; }
    /// A row for buttons at its foot, below what is in it so far.
    QBoxLayout* addActionBar();

private:
    QBoxLayout* m_header = nullptr;
    QBoxLayout* m_body;
};

} // namespace signalbox::console
