#pragma once

#include <QMap>
#include <QString>

namespace signalbox::console {

/// A libpq connection string, by keyword.
using ConnectionOptions = QMap<QString, QString>;

/// Reads a URL, `keyword=value` pairs or a database name. Throws InvalidInput, which never quotes the text.
ConnectionOptions parseConnectionString(const QString& text);
QString toConnectionString(const ConnectionOptions& options);

/// Where libpq would connect, and with which password, once it has read the environment, a service file and ~/.pgpass.
struct ConnectionTarget {
    QString host;
    QString port;
    QString password;
};
ConnectionTarget targetOf(ConnectionOptions options);

} // namespace signalbox::console
