#include "tests/support/troubled_receiver.h"

#include "tests/support/engine_helpers.h"

#include <set>

namespace signalbox::test {

TroubledReceiver::TroubledReceiver(const TestDatabase& database, Troubles troubles)
    : m_database(database), m_troubles(std::move(troubles)) {
    m_receiver.setScript([this](const ReceivedRequest& request) { return answerTo(request); });
    std::string channels = "channels:\n";
    for (const std::string name : {"erp", "partner"})
        channels.append("  ")
            .append(name)
            .append(": {kind: webhook, pause_after: 0, url: '")
            .append(m_receiver.url('/' + name))
            .append("'}\n");
    applyText(database, channels + "routes: {a: {event: ordered, to: [erp]}, b: {event: shipped, to: [partner]}}");
    for (const auto& [event, count] : {std::pair{"ordered", m_troubles.orders}, {"shipped", m_troubles.refused}})
        database.query("select count(*) from signalbox.emit_events($1, array(select jsonb_build_object('order',"
                       " jsonb_build_object('no', 'A-' || n)) from generate_series(1, $2::int) n))",
                       event, count);
    Worker(database).drain();
}

Answer TroubledReceiver::answerTo(const ReceivedRequest& request) {
    const std::string order = Json::parse(request.body)["data"]["order"]["no"].text();
    const int number = std::stoi(order.substr(2));
    const bool isErp = request.target == "/erp";
    const std::lock_guard lock(m_mutex);
    m_arrivals.push_back({request.target.substr(1), request.header("webhook-id"), order,
                          m_hasRecovered || (isErp && number % 5 != 2 && number % 5 != 4)});
    return m_hasRecovered ? Answer() : isErp ? m_troubles.unclear : m_troubles.refusal;
}

QByteArray TroubledReceiver::csvOfOrders() const {
    const std::lock_guard lock(m_mutex);
    QByteArray csv = "\xEF\xBB\xBFOrders\r\n\r\nNumber;Total\r\n";
    for (const Arrival& arrival : m_arrivals)
        csv += arrival.isTaken ? QByteArray::fromStdString(arrival.order + ";12,50\r\n") : "";
    return csv;
}

QString TroubledReceiver::jsonLinesOfAllRequests() const {
    const std::lock_guard lock(m_mutex);
    std::string lines;
    for (const Arrival& arrival : m_arrivals)
        lines += arrival.channel == "erp" ? Json{{"id", arrival.id}, {"stored", arrival.isTaken}}.dump() + '\n' : "";
    return QString::fromStdString(lines);
}

QString TroubledReceiver::recover() {
    m_hasRecovered = true;
    Worker(m_database).drain();
    const std::lock_guard lock(m_mutex);
    std::set<std::string> taken;
    int twice = 0;
    for (const Arrival& arrival : m_arrivals)
        twice += arrival.isTaken && !taken.insert(arrival.id).second ? 1 : 0;
    return QString("%1 taken, %2 twice").arg(taken.size()).arg(twice);
}

} // namespace signalbox::test
