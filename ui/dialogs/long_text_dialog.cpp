#include "ui/dialogs/long_text_dialog.h"

#include "models/common/background.h"
#include "signalbox/oversight/traces/trace.h"
#include "ui/dialogs/reading_dialog.h"
#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QTimer>

namespace signalbox::console {

namespace {

// Laying out one long line, or much text at once, would hold up the window.
QStringList piecesToShow(const QString& text) {
    constexpr qsizetype longestLine = 120;
    constexpr qsizetype linesPerPiece = 100;
    QStringList lines;
    for (const QString& line : toQString(indentedJson(text.toStdString())).split('\n')) {
        for (qsizetype start = 0; start == 0 || start < line.size();) {
            const bool splitsPair = start + longestLine < line.size() && line[start + longestLine].isLowSurrogate();
            const qsizetype length = longestLine + (splitsPair ? 1 : 0);
            lines.append(line.mid(start, length));
            start += length;
        }
    }
    QStringList pieces;
    for (qsizetype first = 0; first < lines.size(); first += linesPerPiece)
        pieces.append(QStringList(lines.mid(first, linesPerPiece)).join('\n'));
    return pieces;
}

} // namespace

void showLongText(QWidget* parent, const QString& title, const QString& text) {
    auto* view = new QPlainTextEdit;
    view->setAccessibleName(title);
    view->setReadOnly(true);
    view->setUndoRedoEnabled(false);
    view->setTabChangesFocus(true);
    view->setFont(theme::codeFont());
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    QPushButton* copy = makeButton("Copy all");
    QObject::connect(copy, &QPushButton::clicked, view, [text] { QApplication::clipboard()->setText(text); });
    QDialog* dialog = makeReadingDialog(parent, title, view, copy);
    (new Job(dialog))
        ->start([text](Progress&) { return piecesToShow(text); },
                [view](const QStringList& pieces) {
                    auto* feeder = new QTimer(view);
                    QObject::connect(feeder, &QTimer::timeout, view, [view, feeder, left = pieces]() mutable {
                        QTextCursor end(view->document());
                        end.movePosition(QTextCursor::End);
                        const QString piece = left.takeFirst();
                        end.insertText(left.isEmpty() ? piece : piece + '\n');
                        if (end.blockNumber() <= 100)
                            view->moveCursor(QTextCursor::Start);
                        if (left.isEmpty())
                            feeder->stop();
                    });
                    feeder->start(1);
                });
    dialog->resize(960, 600);
    dialog->open();
}

} // namespace signalbox::console
