#include "app/demo/demo_traffic.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace signalbox::console {

// The invoices go on from the last run's, so that no key is repeated.
DemoTraffic::DemoTraffic(const Database& database)
    : m_client(database),
      m_nextInvoice(database
                        .query("select 4700 + coalesce(sum(value), 0)::bigint from signalbox.counters "
                               "where metric = 'emitted' and subject = 'order.placed'")
                        .value()
                        .integer()) {}

Duration DemoTraffic::within(int leastMilliseconds, int mostMilliseconds) {
    return m_now + Duration(std::uniform_int_distribution(leastMilliseconds, mostMilliseconds)(m_random));
}

void DemoTraffic::placeOrder() {
    static const std::array<const char*, 5> countries{"DE", "NO", "FR", "US", "DE"};
    const int order = ++m_orders;
    const std::string invoice = fmt::format("inv-{}", m_nextInvoice++);
    const bool large = order % 25 == 4;
    const Json total = Json::number(fmt::format("{}.{:02}", (large ? 1000 : 9) + m_random() % 700, m_random() % 100));
    const int number = 1000 + order * 7 % 300;
    const Json customer{{"id", fmt::format("c-{}", number)},
                        {"country", large ? "DE" : countries.at(number % countries.size())}};
    m_planned.insert({m_now,
                      {"order.placed",
                       {{"invoiceId", invoice}, {"currency", "EUR"}, {"total", total}, {"customer", customer}},
                       "order-" + invoice}});
    if (order % 30 == 6)
        return; // Never paid.

    Planned payment{"invoice.paid",
                    {{"invoiceId", invoice},
                     {"currency", order % 30 == 2 ? "USD" : "EUR"},
                     {"total", total},
                     {"customer", customer}},
                    fmt::format("evt_{:08x}{}", m_random(), invoice.substr(4))};
    const Duration paidAt = order <= 6 ? within(200, 900) : within(500, 6000);
    m_planned.insert({paidAt, payment});
    if (order % 7 == 1) {
        if (order % 21 == 8)
            payment.payload.set("redelivery", true);
        m_planned.insert({paidAt + Duration(700), payment});
    }
    // One that lacks the reason makes its workflow fail.
    if (order % 45 == 3) {
        Json refund{{"invoiceId", invoice}};
        if (order % 450 != 3)
            refund.set("reason", "damaged");
        m_planned.insert({paidAt + Duration(1000), {"refund.requested", refund, "refund-" + invoice}});
    }
}

void DemoTraffic::advance(Duration step) {
    m_now += step;
    const double seconds = std::chrono::duration<double>(m_now).count();
    const double ordersPerSecond = 2.6 + 1.3 * std::sin(seconds / 13) + 0.6 * std::sin(seconds / 4.1);
    for (m_ordersDue += ordersPerSecond * std::chrono::duration<double>(step).count(); m_ordersDue >= 1; --m_ordersDue)
        placeOrder();
    while (!m_planned.empty() && m_planned.begin()->first <= m_now) {
        const Planned event = m_planned.extract(m_planned.begin()).mapped();
        m_client.emit(event.name, event.payload, {.dedupeKey = event.dedupeKey});
    }
}

} // namespace signalbox::console
