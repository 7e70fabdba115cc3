#pragma once

#include "tests/support/receiver.h"
#include "tests/support/test_database.h"

#include <mutex>

namespace signalbox::test {

/// An incident on two channels. Every answer of `erp` is unclear, though it takes three orders in five. `partner`
/// refuses everything.
class TroubledReceiver {
public:
    struct Troubles {
        Answer unclear;
        Answer refusal;
        int orders = 40;
        int refused = 25;
    };

    /// Defines the channels, emits the events and has them sent.
    TroubledReceiver(const TestDatabase& database, Troubles troubles);

    /// What erp has taken, as a spreadsheet saves it. It has no delivery id.
    QByteArray csvOfOrders() const;
    /// Each of erp's requests, taken or not.
    QString jsonLinesOfAllRequests() const;

    /// Ends the trouble, has what is pending sent, and says what the receiver holds: "65 taken, 0 twice".
    QString recover();

private:
    struct Arrival {
        std::string channel;
        std::string id;
        std::string order;
        bool isTaken = false;
    };
    Answer answerTo(const ReceivedRequest& request);

    const TestDatabase& m_database;
    Troubles m_troubles;
    std::atomic<bool> m_hasRecovered = false;
    mutable std::mutex m_mutex;
    std::vector<Arrival> m_arrivals;
    Receiver m_receiver;
};

} // namespace signalbox::test
