#pragma once

#include "tests/faults/judge.h"
#include "tests/faults/workers.h"
#include "tests/support/receiver.h"
#include "tests/support/test_server.h"

#include <random>

namespace signalbox::faults {

struct WeekOptions {
    unsigned seed = 1;
    /// Each has every trouble once.
    int weeks = 1;
    int ordersPerTrouble = 0;
    /// A part of the name of the troubles to have. Empty: all.
    std::string only;
    std::string sqlPatch;
    QString workerLog;
};

/// Ordinary trouble, in which nothing crashes by itself: orders and payments go in during each, and meanwhile a pulse
/// must get through a healthy queue and channel. The judge goes by the receiver and the inbox, as history is removed.
class BadWeek {
public:
    explicit BadWeek(const WeekOptions& options);

    Violations run();

private:
    using Trouble = std::pair<std::string, void (BadWeek::*)()>;
    static std::vector<Trouble> troubles();

    void outage();
    void pausedQueue();
    void pausedDispatch();
    void clockSetBack();
    void clockAhead();
    void openTransactions();
    void openApply();
    void connectionLimit();
    void statementTimeout();
    void poisonJob();

    std::string prepareDatabase();
    int between(int least, int most);
    void moveClock(Duration step);
    void restartSessions(const std::string& roleSetting);
    void pauseQueue(const std::string& queue, bool paused);
    void placeOrders(int count);
    /// All but every tenth of those placed since the last call.
    void payOrders();
    /// Notes the rule as broken if the condition does not come about, and nothing else moves either.
    bool expect(const std::string& rule, const std::function<bool()>& condition);
    void expectNone(const std::string& rows);
    void expectPulse();
    void expectReleases();
    void judgeOrders();

    WeekOptions m_options;
    std::mt19937 m_random;
    std::string m_trouble;
    Violations m_violations;
    Evidence m_evidence{0};
    int m_placed = 0;
    int m_paid = 0;
    int m_pulses = 0;
    Duration m_slowestPulse{0};
    Duration m_clockOffset{0};

    std::mutex m_mutex;
    /// The webhook-ids under which each arrived.
    std::map<std::int64_t, std::set<std::string>> m_released;
    std::int64_t m_lastPulse = 0;

    test::TestServer m_server;
    std::string m_url;
    Database m_database;
    test::Receiver m_receiver;
    std::optional<Workers> m_workers;
};

/// A worker with the C++ task `fragile`, which kills its process or returns what cannot be stored if its input says so.
int runWeekWorker();

} // namespace signalbox::faults
