#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QsciScintilla;

namespace signalbox::console {

/// Searches an editor as one types. Enter goes to the next match, Shift+Enter to the one before, and Esc back to the
/// text.
class FindBar : public QWidget {
public:
    explicit FindBar(QsciScintilla& editor);
    void open();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class From { Here, Next, Previous };
    void find(From from);

    QsciScintilla& m_editor;
    QLineEdit* m_text;
    QLabel* m_count;
};

} // namespace signalbox::console
