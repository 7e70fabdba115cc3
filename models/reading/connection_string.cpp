#include "models/reading/connection_string.h"

#include "signalbox/core/errors.h"

#include <QRegularExpression>
#include <QStringList>

#include <libpq-fe.h>

#include <memory>

namespace signalbox::console {

ConnectionOptions parseConnectionString(const QString& text) {
    if (!text.contains('=') && !text.contains("://"))
        return text.isEmpty() ? ConnectionOptions() : ConnectionOptions{{"dbname", text}};
    const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> parsed(
        PQconninfoParse(text.toUtf8().constData(), nullptr), PQconninfoFree);
    if (!parsed)
        throw InvalidInput("the connection string is malformed: expected postgresql://user@host:port/database or "
                           "host=… dbname=… with libpq's keywords");
    ConnectionOptions options;
    for (const PQconninfoOption* option = parsed.get(); option->keyword; ++option) {
        if (option->val)
            options.insert(option->keyword, option->val);
    }
    return options;
}

QString toConnectionString(const ConnectionOptions& options) {
    static const QRegularExpression plain(R"(\A[\w./,:-]+\z)");
    QStringList pairs;
    for (auto option = options.begin(); option != options.end(); ++option) {
        QString value = option.value();
        if (!plain.match(value).hasMatch())
            value = '\'' + value.replace('\\', "\\\\").replace('\'', "\\'") + '\'';
        pairs.append(option.key() + '=' + value);
    }
    return pairs.join(' ');
}

ConnectionTarget targetOf(ConnectionOptions options) {
    // libpq has no call for this. It checks the following option last, and then gives up without having opened a
    // socket.
    options.insert("target_session_attrs", "none");
    const std::unique_ptr<PGconn, void (*)(PGconn*)> unopened(
        PQconnectStart(toConnectionString(options).toUtf8().constData()), PQfinish);
    return {PQhost(unopened.get()), PQport(unopened.get()), PQpass(unopened.get())};
}

} // namespace signalbox::console
