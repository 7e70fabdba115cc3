#pragma once

#include "signalbox/oversight/queries/fields.h"

#include <QStringList>

namespace signalbox::console {

/// What the text of a search box stands for, as it is typed. Places in it are in characters.
struct WhereDraft {
    /// A condition, words to look for, or neither if it is empty or has a mistake.
    std::optional<std::string> where;
    std::optional<std::string> text;
    /// Neutral while it is only unfinished. Warning for a field that an older event may still have.
    Tone tone = Tone::Neutral;
    QString problem;
    qsizetype problemAt = 0;
    qsizetype problemLength = 0;

    static WhereDraft of(const QString& typed, const KnownFields& fields);
    /// The reverse, for words to look for.
    static QString typedFor(const std::string& text);
};

/// What may stand in place of the word that ends a text.
struct WhereCompletion {
    qsizetype from = 0;
    QStringList choices;

    static WhereCompletion of(const QString& beforeCursor, const KnownFields& fields);
};

} // namespace signalbox::console
