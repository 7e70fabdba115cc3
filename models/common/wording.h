#pragma once

#include "signalbox/oversight/queries/statuses.h"
#include "signalbox/oversight/queries/words.h"

#include <QDateTime>
#include <QStringList>

/// The engine's words and values as Qt's.
namespace signalbox::console {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
QStringList toQStrings(const std::vector<std::string>& texts);
/// Invalid for none and for 'infinity'.
QDateTime toQDateTime(std::optional<Timestamp> time);
Timestamp toTimestamp(const QDateTime& time);

/// At most `length` characters on one line.
QString shortened(const QString& text, qsizetype length);
QString formatBytes(qint64 bytes);

/// These are those of `words`.
inline QString labelOf(std::string_view name) {
    return toQString(words::label(name));
}
inline QString asSentence(std::string_view text) {
    return toQString(words::sentence(text));
}
inline QString formatCount(qint64 count) {
    return toQString(words::count(count));
}
inline QString countOf(qint64 count, std::string_view singular, std::string_view plural = {}) {
    return toQString(words::count(count, singular, plural));
}
inline QString formatSpan(qint64 milliseconds) {
    return toQString(words::span(Duration(milliseconds)));
}

} // namespace signalbox::console
