#include "ui/widgets/empty_state.h"

#include <QPainter>

namespace signalbox::console {

namespace {

class IconView : public QWidget {
public:
    IconView(QIcon icon, int size) : m_icon(std::move(icon)) { setFixedSize(size, size); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        m_icon.paint(&painter, rect());
    }

private:
    QIcon m_icon;
};

} // namespace

EmptyState::EmptyState(const QString& icon, QWidget* parent)
    : QWidget(parent), m_title(paragraph({}, "heading")), m_text(paragraph({}, "muted")), m_buttons(makeRow()) {
    auto* middle = new QWidget;
    middle->setMaximumWidth(480);
    QBoxLayout* column = makeColumn(middle);
    column->addStretch(2);
    column->addWidget(new IconView(theme::icon(icon), 40), 0, Qt::AlignHCenter);
    for (QLabel* label : {m_title, m_text}) {
        label->setAlignment(Qt::AlignHCenter);
        column->addWidget(label);
    }
    column->addSpacing(theme::gap);
    column->addLayout(m_buttons);
    m_buttons->setAlignment(Qt::AlignHCenter);
    column->addStretch(3);

    QBoxLayout* row = makeRow(this, theme::margin);
    row->addStretch();
    row->addWidget(middle, 1);
    row->addStretch();
}

void EmptyState::say(const QString& title, const QString& text) {
    m_title->setText(breakable(title));
    m_text->setText(breakable(text));
}

void EmptyState::addContent(QWidget* widget) {
    auto* column = static_cast<QBoxLayout*>(m_title->parentWidget()->layout());
    column->insertWidget(column->indexOf(m_buttons), widget);
}

} // namespace signalbox::console
