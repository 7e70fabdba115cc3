#include "models/status/search.h"

#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/search.h"

#include <QRegularExpression>

namespace signalbox::console {

QString searchTermOf(const QString& typed) {
    const QString text = typed.trimmed();
    if (text.size() > 2 && text.startsWith('"') && text.endsWith('"') && text.count('"') == 2)
        return text.mid(1, text.size() - 2);
    if (!text.simplified().contains(' '))
        return text;
    static const QRegularExpression word(R"(\w(?:[\w.:/@-]*\w)?)", QRegularExpression::UseUnicodePropertiesOption);
    QString longest;
    for (const QRegularExpressionMatch& match : word.globalMatch(text)) {
        const QString candidate = match.captured();
        if (candidate.size() > longest.size() && std::ranges::any_of(candidate, [](QChar c) { return c.isDigit(); }))
            longest = candidate;
    }
    return longest.isEmpty() ? text : longest;
}

Link resolveSearch(Reader& reader, const QString& typed) {
    const QString term = searchTermOf(typed);
    // The text as it was typed goes first: a key may have spaces or quotes in it.
    for (const QString& text : term == typed ? QStringList{term} : QStringList{typed, term}) {
        if (Link found = locate(reader, text.toStdString()))
            return found;
    }
    return Link::toRow(EventFilter{.text = term.toStdString()});
}

} // namespace signalbox::console
