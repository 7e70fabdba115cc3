#include "ui/widgets/json_highlighter.h"

#include "ui/theme/theme.h"

#include <QRegularExpression>

namespace signalbox::console {

QList<QTextLayout::FormatRange> jsonFormats(const QString& text) {
    static const QRegularExpression token(R"(("(?:[^"\\]++|\\.)*+"?)(\s*:)?|-?\d[\d.eE+-]*|true|false|null)");
    const theme::Colours& colours = theme::colours();
    QList<QTextLayout::FormatRange> formats;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        const bool isString = match.capturedLength(1) > 0;
        QTextCharFormat format;
        format.setForeground(match.capturedLength(2) > 0 ? colours.info : isString ? colours.good : colours.violet);
        formats.append({static_cast<int>(match.capturedStart()),
                        static_cast<int>(match.capturedLength(isString ? 1 : 0)), format});
    }
    return formats;
}

void JsonHighlighter::highlightBlock(const QString& text) {
    for (const QTextLayout::FormatRange& range : jsonFormats(text))
        setFormat(range.start, range.length, range.format);
}

QPlainTextEdit* makeJsonEdit(const QString& name) {
    auto* edit = new QPlainTextEdit;
    edit->setAccessibleName(name);
    edit->setFont(theme::codeFont());
    edit->setTabChangesFocus(true);
    new JsonHighlighter(edit->document());
    return edit;
}

} // namespace signalbox::console
