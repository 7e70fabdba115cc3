#include "ui/widgets/find_bar.h"

#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

#include <Qsci/qsciscintilla.h>

#include <QKeyEvent>

namespace signalbox::console {

FindBar::FindBar(QsciScintilla& editor)
    : m_editor(editor), m_text(makeLineEdit("Find", "Find in the definitions")), m_count(plainLabel({}, "muted")) {
    QBoxLayout* row = makeRow(this);
    row->addWidget(m_text, 1);
    row->addWidget(m_count, 2);
    hide();
    connect(m_text, &QLineEdit::textEdited, this, [this] { find(From::Here); });
}

void FindBar::open() {
    show();
    m_text->setFocus();
    m_text->selectAll();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        hide();
        m_editor.setFocus();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        find(event->modifiers() & Qt::ShiftModifier ? From::Previous : From::Next);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void FindBar::find(From from) {
    int line = -1;
    int index = -1;
    int endLine = 0;
    int endIndex = 0;
    if (from != From::Next)
        m_editor.getSelection(&line, &index, &endLine, &endIndex);
    m_editor.findFirst(m_text->text(), false, false, false, true, from != From::Previous, line, index);
    m_count->setText(m_text->text().isEmpty()
                         ? QString()
                         : countOf(m_editor.text().count(m_text->text(), Qt::CaseInsensitive), "match", "matches"));
}

} // namespace signalbox::console
