#include "app/demo/incident.h"

#include "app/demo/demo_definitions.h"
#include "models/common/wording.h"
#include "signalbox/definitions/definitions.h"
#include "signalbox/yaml/yaml_node.h"

#include <QSaveFile>

#include <fmt/format.h>

namespace signalbox::console {
namespace {

constexpr int partnerChannels = 20;

/// The incident's definitions on top of today's.
void applyIncident(const Database& database, const std::string& by, const std::function<void(QByteArray&)>& edit) {
    Json document = currentDefinitions(database).document;
    const std::string address = receiversAddressIn(document);
    QByteArray text = demoResource("incident.yaml");
    edit(text);
    Json added = readYaml(text.replace("127.0.0.1:8080", address.c_str()).toStdString()).toJson();

    Json channels = added["channels"];
    Json partners = Json::array();
    for (int number = 1; number <= partnerChannels; ++number) {
        const std::string name = fmt::format("partner-{:02}", number);
        channels.set(name, {{"kind", "webhook"}, {"url", fmt::format("http://{}/demo/{}", address, name)}});
        partners.push(name);
    }
    Json routes = added["routes"];
    routes.set("tell-partners", {{"event", "price.changed"}, {"to", partners}});
    added.set("channels", channels);
    added.set("routes", routes);

    for (const auto& [name, entries] : added.members()) {
        Json section = document[name];
        for (const auto& [key, entry] : entries.members())
            section.set(key, entry);
        document.set(name, section);
    }
    applyDefinitions(database, {"demo incident", toYaml(document)}, {.by = by});
}

} // namespace

void startIncident(const Database& database, int closedPort, const std::string& by) {
    applyIncident(database, by,
                  [closedPort](QByteArray& text) { text.replace(":8081", ':' + QByteArray::number(closedPort)); });
    for (const auto& [event, count] : {std::pair{"payout.booked", 800},
                                       {"customer.changed", 300},
                                       {"parcel.ready", 200},
                                       {"plan.renewed", 33},
                                       {"price.changed", 10}})
        database.query("select count(*) from signalbox.emit_events($1, array("
                       " select jsonb_build_object('number', n, 'customer', 'cus-' || 1000 + n * 7 % 997)"
                       " from generate_series(1, $2::int) n))",
                       event, count);
}

void mendIncident(const Database& database, const std::string& by) {
    applyIncident(database, by, [](QByteArray& text) {
        text.replace("?overloaded", "")
            .replace("?expired", "")
            .replace(":8081", ":8080")
            .replace("custmer", "customer");
        text.replace("timeout: 1s", "timeout: 10s").replace("concurrency: 200", "concurrency: 8");
    });
}

IncidentStage incidentStageOf(const Json& definitions) {
    const std::string& url = definitions["channels"]["ledger"]["url"].text();
    return url.empty()                    ? IncidentStage::None
           : url.ends_with("?overloaded") ? IncidentStage::Raging
                                          : IncidentStage::Mended;
}

std::int64_t saveLedgerLog(const Database& database, const std::string& path) {
    const Result lines = database.query(R"(
        select format('10.0.4.17 [%s] "POST /hooks/payouts HTTP/1.1" 200 webhook-id=%s',
                      to_char(at at time zone 'UTC', 'DD/Mon/YYYY:HH24:MI:SS +0000'), message_id)
        from demo.received where channel = 'ledger' order by id)");
    QSaveFile file(toQString(path));
    if (file.open(QIODevice::WriteOnly)) {
        for (const Row line : lines)
            file.write(QByteArray::fromStdString(line[0].text() + '\n'));
    }
    if (!file.commit())
        throw Error("cannot write " + path + ": " + file.errorString().toStdString());
    return lines.size();
}

} // namespace signalbox::console
