#include "ui/widgets/labels.h"

#include <QPainter>
#include <QRegularExpression>
#include <QStyle>

namespace signalbox::console {

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* paragraph(const QString& text, const char* role) {
    QLabel* label = plainLabel(breakable(text), role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString breakable(const QString& text) {
    static const QRegularExpression longRun(R"((\S{48})(?=\S))");
    return QString(text).replace(longRun, "\\1\u200B");
}

void setPlainToolTip(QWidget* widget, const QString& text) {
    widget->setToolTip(text.isEmpty() ? QString() : "<qt>" + breakable(text).toHtmlEscaped() + "</qt>");
}

ElidedLabel::ElidedLabel(const QString& text, const char* role) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setProperty("role", role);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    style()->drawItemText(&painter, contentsRect(), static_cast<int>(alignment()), palette(), isEnabled(),
                          fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width() + 1),
                          foregroundRole());
}

} // namespace signalbox::console
