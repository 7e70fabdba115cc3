#pragma once

#include <QLabel>

namespace signalbox::console {

/// The console makes no label in any other way, so that no text is ever read as markup.
/// `role` picks a rule of the style sheet.
QLabel* plainLabel(const QString& text = {}, const char* role = "");
/// A label that wraps, and whose text can be selected.
QLabel* paragraph(const QString& text = {}, const char* role = "");
/// Lets a label wrap inside a word that is too long for any line.
QString breakable(const QString& text);
void setPlainToolTip(QWidget* widget, const QString& text);

/// One line that is cut with "…" rather than widen its window.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString& text = {}, const char* role = "");
    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace signalbox::console
