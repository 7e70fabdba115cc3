#include "app/demo/demo_definitions.h"

#include "signalbox/core/errors.h"
#include "signalbox/definitions/definitions.h"

#include <QFile>

namespace signalbox::console {
namespace {

constexpr std::string_view demoScheme = "http://";

/// Where the path begins in the URL of a channel that leads to the demo's receivers.
std::size_t demoPathIn(const Json::Member& channel) {
    const std::string& url = channel.value["url"].text();
    return url.starts_with("http://127.0.0.1:") ? url.find("/demo/" + channel.key) : std::string::npos;
}

} // namespace

QByteArray demoResource(const QString& name) {
    QFile file(":/demo/" + name);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("the demo's definitions are missing from this program");
    return file.readAll();
}

void applyDemoDefinitions(const Database& database, int port) {
    const std::string address = "127.0.0.1:" + std::to_string(port);
    const StoredDefinitions stored = currentDefinitions(database);
    if (!stored.document["channels"].find("billing-hook")) {
        const QByteArray text = demoResource("definitions.yaml").replace("127.0.0.1:8080", address.c_str());
        applyDefinitions(database, {"demo", text.toStdString()}, {.by = "demo"});
        database.connection()->script(demoResource("history.sql").toStdString());
        return;
    }
    Json document = stored.document;
    Json channels = document["channels"];
    for (const Json::Member& channel : stored.document["channels"].members()) {
        if (const std::size_t path = demoPathIn(channel); path != std::string::npos) {
            Json moved = channel.value;
            moved.set("url", std::string(demoScheme) + address + channel.value["url"].text().substr(path));
            channels.set(channel.key, moved);
        }
    }
    document.set("channels", channels);
    applyDefinitions(database, {"demo", toYaml(document)}, {.by = "demo"});
}

std::string receiversAddressIn(const Json& definitions) {
    for (const Json::Member& channel : definitions["channels"].members()) {
        if (const std::size_t path = demoPathIn(channel); path != std::string::npos)
            return channel.value["url"].text().substr(demoScheme.size(), path - demoScheme.size());
    }
    throw Error("no channel leads to the demo's receivers any more");
}

} // namespace signalbox::console
