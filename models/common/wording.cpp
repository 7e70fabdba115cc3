#include "models/common/wording.h"

#include <QLocale>

namespace signalbox::console {

QStringList toQStrings(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts)
        list.append(toQString(text));
    return list;
}

QDateTime toQDateTime(std::optional<Timestamp> time) {
    if (!time || *time == Timestamp::max())
        return {};
    return QDateTime::fromMSecsSinceEpoch(time->time_since_epoch() / Duration(1), Qt::UTC);
}

Timestamp toTimestamp(const QDateTime& time) {
    return Timestamp(Duration(time.toMSecsSinceEpoch()));
}

QString shortened(const QString& text, qsizetype length) {
    if (text.size() <= length)
        return text.simplified();
    const qsizetype cut = text.at(length - 2).isHighSurrogate() ? length - 2 : length - 1;
    return text.left(cut).simplified() + "…";
}

QString formatBytes(qint64 bytes) {
    return QLocale(QLocale::English).formattedDataSize(bytes, 1);
}

} // namespace signalbox::console
