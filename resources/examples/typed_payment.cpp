#include <signalbox/typed/typed.h>

#include <iostream>

using namespace signalbox;
using typed::field;

struct InvoiceSent {
    std::string invoiceId;

    static constexpr const char* eventName = "invoice.sent";
};
BOOST_DESCRIBE_STRUCT(InvoiceSent, (), (invoiceId))

struct PaymentReceived {
    std::string invoiceId;
    double total = 0;

    static constexpr const char* eventName = "payment.received";
    static constexpr std::tuple filterable{field<&PaymentReceived::invoiceId>};
};
BOOST_DESCRIBE_STRUCT(PaymentReceived, (), (invoiceId, total))

void awaitPayment(typed::Steps& steps, const InvoiceSent& invoice) {
    const auto payment =
        steps.waitForEvent("payment", field<&PaymentReceived::invoiceId>.is(invoice.invoiceId), std::chrono::days(3));
    steps.step("report",
               [&] { std::cout << invoice.invoiceId << " brought " << (payment ? payment->total : 0) << '\n'; });
}

int main() {
    const Database database = Database::fromEnvironment();
    migrate(database);

    Worker worker(database);
    worker.define(typed::definitionOf<InvoiceSent>());
    worker.define(typed::definitionOf<PaymentReceived>());
    worker.define(typed::taskOn<InvoiceSent>("await-payment", awaitPayment));

    const Client client(database);
    typed::emitEvent(client, InvoiceSent{"inv-2"}, {.dedupeKey = "inv-2"});
    typed::emitEvent(client, PaymentReceived{"inv-2", 12.5}, {.dedupeKey = "pay-2"});
    worker.drain();
}
