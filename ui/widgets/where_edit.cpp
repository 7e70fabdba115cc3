#include "ui/widgets/where_edit.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QStringListModel>
#include <QTimer>

namespace signalbox::console {

WhereEdit::WhereEdit(const QString& name)
    : m_choices(new QStringListModel(this)), m_completer(new QCompleter(m_choices, this)), m_pause(new QTimer(this)) {
    setAccessibleName(name);
    setPlaceholderText(name + ", or a condition such as total > 1000 and country in (DE, AT)");
    m_completer->setWidget(this);
    m_completer->setMaxVisibleItems(10);
    styleChoices(*m_completer);
    m_pause->setSingleShot(true);
    connect(this, &QLineEdit::textChanged, this, &WhereEdit::readDraft);
    connect(this, &QLineEdit::textEdited, this, [this] {
        m_pause->start(250);
        offerChoices();
    });
    connect(m_pause, &QTimer::timeout, this, [this] {
        if (m_draft.problem.isEmpty())
            Q_EMIT settled();
    });
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &WhereEdit::takeChoice);
}

void WhereEdit::setFields(KnownFields fields) {
    m_fields = std::move(fields);
    readDraft();
}

void WhereEdit::readDraft() {
    m_draft = WhereDraft::of(text(), m_fields);
    update();
    Q_EMIT draftChanged();
}

void WhereEdit::offerChoices() {
    const WhereCompletion completion = WhereCompletion::of(text().first(cursorPosition()), m_fields);
    m_choices->setStringList(completion.choices);
    if (completion.choices.isEmpty() || !hasFocus())
        return m_completer->popup()->hide();
    const int wordWidth = fontMetrics().horizontalAdvance(text().first(cursorPosition()).sliced(completion.from));
    m_completer->complete({cursorRect().left() - wordWidth, 0, 300, height()});
}

void WhereEdit::takeChoice(const QString& choice) {
    const int end = cursorPosition();
    const auto from = static_cast<int>(WhereCompletion::of(text().first(end), m_fields).from);
    if (end > from)
        setSelection(from, end - from);
    insert(choice + (choice.endsWith('(') ? "" : " "));
    // Once the list of this choice has closed.
    QTimer::singleShot(0, this, &WhereEdit::offerChoices);
}

void WhereEdit::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    if (event->reason() != Qt::PopupFocusReason)
        Q_EMIT fieldsWanted();
}

/// Tab takes a choice while there is one.
bool WhereEdit::focusNextPrevChild(bool next) {
    return !m_completer->popup()->isVisible() && QLineEdit::focusNextPrevChild(next);
}

void WhereEdit::keyPressEvent(QKeyEvent* event) {
    QAbstractItemView* list = m_completer->popup();
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (list->isVisible() && (event->key() == Qt::Key_Tab || (isEnter && list->currentIndex().isValid()))) {
        const QString choice = m_choices->stringList().value(std::max(list->currentIndex().row(), 0));
        list->hide();
        takeChoice(choice);
    } else if (isEnter) {
        list->hide();
        if (m_draft.where || m_draft.problem.isEmpty())
            Q_EMIT settled();
    } else if (event->key() == Qt::Key_Down && !list->isVisible()) {
        offerChoices();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void WhereEdit::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (m_draft.problemLength == 0)
        return;
    const auto widthUpTo = [this](qsizetype end) { return fontMetrics().horizontalAdvance(text().left(end)); };
    const int origin = cursorRect().center().x() - widthUpTo(cursorPosition());
    const int left = origin + widthUpTo(m_draft.problemAt);
    QPainter(this).fillRect(left, cursorRect().bottom(),
                            origin + widthUpTo(m_draft.problemAt + m_draft.problemLength) - left, 2,
                            theme::colourOf(m_draft.tone));
}

} // namespace signalbox::console
