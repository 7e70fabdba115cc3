#pragma once

#include <QPlainTextEdit>
#include <QSyntaxHighlighter>
#include <QTextLayout>

namespace signalbox::console {

/// The colours of JSON's keys, strings and other values.
QList<QTextLayout::FormatRange> jsonFormats(const QString& text);

class JsonHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override;
};

/// A field for typing JSON, which Tab leaves.
QPlainTextEdit* makeJsonEdit(const QString& name);

} // namespace signalbox::console
