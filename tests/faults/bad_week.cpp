#include "tests/faults/bad_week.h"

#include "signalbox/signalbox.h"

#include <QCoreApplication>
#include <fmt/format.h>

#include <csignal>
#include <iostream>
#include <thread>

namespace signalbox::faults {
namespace {

bool staysUnpaid(int order) {
    return order % 10 == 0;
}

} // namespace

int runWeekWorker() {
    Worker worker(Database::fromEnvironment(), {.lease = std::chrono::seconds(1)});
    const auto fragile = [](Context& context) {
        if (context.input().find("kills"))
            std::raise(SIGKILL);
        return context.input().find("unstorable") ? Json::number("1e-20000") : Json(1);
    };
    worker.define({.name = "fragile", .queue = "fragile", .run = fragile, .waitsFor = std::vector<std::string>()});
    worker.run();
    return 0;
}

BadWeek::BadWeek(const WeekOptions& options)
    : m_options(options), m_random(options.seed), m_url(prepareDatabase()), m_database(m_url) {
    m_receiver.setRecording(false);
    m_receiver.setScript([this](const test::ReceivedRequest& request) {
        const std::int64_t number = Json::parse(request.body)["data"]["n"].asInt();
        const std::lock_guard lock(m_mutex);
        if (request.target == "/released")
            m_released[number].insert(request.header("webhook-id"));
        else if (request.target == "/pulse")
            m_lastPulse = std::max(m_lastPulse, number);
        return test::Answer{request.target == "/down" ? 400 : 200};
    });
}

std::string BadWeek::prepareDatabase() {
    const std::string name = m_server.createDatabase(false);
    std::string url = m_server.cluster().url(name);
    // A superuser would be exempt from a connection limit.
    Connection(url).script("create role week login createrole; alter database " + name + " owner to week");
    const Database owner(url + "&user=week");
    migrate(owner);
    // A clock that keeps running, and that steps for open sessions too.
    owner.connection()->script(R"(
        create sequence public.clock_offset minvalue -1000000000000;
        select setval('public.clock_offset', 0);
        create or replace function signalbox.now() returns timestamptz language sql volatile
            return clock_timestamp() + pg_sequence_last_value('public.clock_offset') * interval '1 ms';
        create or replace function signalbox.statement_time() returns timestamptz language sql stable
            return statement_timestamp() + pg_sequence_last_value('public.clock_offset') * interval '1 ms';)" +
                               m_options.sqlPatch);
    applyDefinitions(owner, DefinitionsFile::read(SIGNALBOX_SOURCE_DIR "/tests/faults/bad_week.yaml"));
    return url;
}

int BadWeek::between(int least, int most) {
    return least + static_cast<int>(m_random() % (most - least + 1));
}

void BadWeek::moveClock(Duration step) {
    m_clockOffset += step;
    m_database.query("select setval('public.clock_offset', $1)", m_clockOffset.count());
}

void BadWeek::restartSessions(const std::string& roleSetting) {
    m_database.query("alter role week " + roleSetting);
    m_database.query("select pg_terminate_backend(pid) from pg_stat_activity where usename = 'week'");
}

void BadWeek::pauseQueue(const std::string& queue, bool paused) {
    m_database.query("select signalbox.set_queue_paused($1, $2)", queue, paused);
}

void BadWeek::placeOrders(int count) {
    m_database.query("select signalbox.emit_event('order.placed', jsonb_build_object('n', n))"
                     " from generate_series($1::int, $2::int) n",
                     m_placed + 1, m_placed + count);
    m_placed += count;
}

void BadWeek::payOrders() {
    std::vector<int> paid;
    for (; m_paid < m_placed; ++m_paid) {
        if (!staysUnpaid(m_paid + 1))
            paid.push_back(m_paid + 1);
    }
    m_database.query("select signalbox.emit_events('invoice.paid',"
                     " array(select jsonb_build_object('n', n) from unnest($1::int[]) n))",
                     paid);
}

bool BadWeek::expect(const std::string& rule, const std::function<bool()>& condition) {
    if (!m_workers)
        m_workers.emplace(QStringList{QCoreApplication::applicationFilePath(), "--week-worker"}, m_url + "&user=week",
                          m_receiver.url(""), m_options.workerLog, m_evidence);
    const auto patience = std::chrono::seconds(m_options.sqlPatch.empty() ? 90 : 20);
    for (const auto start = Clock::now(); m_violations.empty() && !condition();
         std::this_thread::sleep_for(Duration(10))) {
        m_workers->supervise();
        if (Clock::now() - start > patience)
            m_violations[rule].push_back(m_trouble);
    }
    return m_violations.empty();
}

void BadWeek::expectNone(const std::string& rows) {
    expect("all work comes to an end",
           [&] { return m_database.query("select from signalbox." + rows + " limit 1").empty(); });
}

void BadWeek::expectPulse() {
    const auto start = Clock::now();
    Client(m_database).emit("pulse", {{"n", ++m_pulses}});
    expect("a healthy queue and channel keep moving", [this] {
        const std::lock_guard lock(m_mutex);
        return m_lastPulse == m_pulses;
    });
    m_slowestPulse = std::max(m_slowestPulse, std::chrono::ceil<Duration>(Clock::now() - start));
}

void BadWeek::expectReleases() {
    expect("every wait takes its event", [this] {
        const std::lock_guard lock(m_mutex);
        return std::ssize(m_released) >= m_paid - m_paid / 10;
    });
}

void BadWeek::judgeOrders() {
    moveClock(std::chrono::hours(3));
    expectNone("executions where finished_at is null");
    expectNone("effects where status = 'pending'");
    moveClock(std::chrono::days(3));
    runMaintenance(m_database);

    std::map<std::int64_t, int> reminders;
    for (const Row row : m_database.query("select message from signalbox.inbox_messages"))
        ++reminders[row[0].integer()];
    const std::lock_guard lock(m_mutex);
    for (int order = 1; order <= m_placed; ++order) {
        if (std::ssize(m_released[order]) != (staysUnpaid(order) ? 0 : 1))
            m_violations["a paid order is released once, and no other"].push_back("order " + std::to_string(order));
        if (reminders[order] != (staysUnpaid(order) ? 1 : 0))
            m_violations["an unpaid order has one unread reminder, and no other"].push_back("order " +
                                                                                            std::to_string(order));
    }
    if (!m_database.query("select from signalbox.events where name = 'invoice.paid'").empty())
        m_violations["what nothing needs is removed"].emplace_back("payments are left");
}

Violations BadWeek::run() {
    const auto start = Clock::now();
    std::vector<Trouble> week = troubles();
    std::erase_if(week,
                  [this](const Trouble& trouble) { return trouble.first.find(m_options.only) == std::string::npos; });
    if (week.empty())
        throw std::runtime_error("no trouble has \"" + m_options.only + "\" in its name");
    std::map<std::string, std::pair<int, Duration>> pulses;
    expectPulse();
    for (int number = 0; number < m_options.weeks; ++number) {
        std::ranges::shuffle(week, m_random);
        for (const auto& [name, have] : week) {
            if (!m_violations.empty())
                return m_violations;
            m_trouble = name;
            m_slowestPulse = {};
            const int before = m_pulses;
            (this->*have)();
            expectPulse();
            expectReleases();
            pulses[name] = {pulses[name].first + m_pulses - before, std::max(pulses[name].second, m_slowestPulse)};
        }
    }
    if (m_violations.empty())
        judgeOrders();

    std::cout << "| trouble | pulses | the slowest |\n|---|--:|--:|\n";
    for (const auto& [name, seen] : pulses)
        std::cout << fmt::format("| {} | {} | {:.1f} s |\n", name, seen.first,
                                 std::chrono::duration<double>(seen.second).count());
    std::cout << fmt::format("\n{} orders over {} days, in {} s\n", m_placed, m_clockOffset / std::chrono::days(1),
                             (Clock::now() - start) / std::chrono::seconds(1));
    return m_violations;
}

} // namespace signalbox::faults
