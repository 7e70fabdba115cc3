#include "tests/faults/processes.h"

#include "signalbox/channels/transfers.h"
#include "signalbox/core/errors.h"
#include "signalbox/server/server.h"

namespace signalbox::faults {
namespace {

const std::string ofThisPart =
    " channel in ('ordered', 'digests', 'service', 'pages', 'unpaged') and digest_effect_key is null ";

void requireNone(const Database& database, const std::string& rule, const std::string& sql, Violations& violations) {
    for (const Row row : database.query(sql))
        violations[rule].push_back(row[0].text());
}

} // namespace

Processes::Processes(const std::string& url, Evidence& evidence)
    : m_database(url), m_evidence(evidence), m_deciding([this](const std::stop_token& stop) {
          for (; !stop.stop_requested(); std::this_thread::sleep_for(Duration(200))) {
              try {
                  decide();
              } catch (const DatabaseUnavailable&) {
                  // The next round tries again.
              } catch (const Error& error) {
                  m_evidence.noteMishap(std::string("an operator's action failed: ") + error.what());
              }
          }
      }),
      m_posting([this](const std::stop_token& stop) { post(stop); }) {}

std::int64_t Processes::undecided(const Database& database) {
    return database
        .query("select coalesce(sum(count), 0)::bigint from signalbox.problems"
               " where subject in ('ordered', 'digests', 'service', 'pages', 'unpaged', 'process', 'part')")
        .value()
        .integer();
}

void Processes::decide() {
    for (const Row row :
         m_database.query("select effect_key, signalbox.delivery_id(effect_key), status, channel from signalbox.effects"
                          " where status in ('ambiguous', 'failed') and" +
                          ofThisPart)) {
        if (row[2].view() == "failed") {
            // A call is made again with its execution.
            if (row[3].view() != "service")
                m_database.query("select signalbox.retry_failed_effects(array[$1])", row[0].view());
            continue;
        }
        std::unique_lock lock(m_evidence.mutex);
        Sighting& seen = m_evidence.bySendId[row[1].text()];
        const bool arrived = seen.arrivals > 0;
        seen.resends += arrived ? 0 : 1;
        lock.unlock();
        m_database.query("select signalbox.resolve_effects(array[$1], $2, 'by the log')", row[0].view(),
                         arrived ? "delivered" : "resend");
    }
    m_database.query("select signalbox.retry_executions(array(select id from signalbox.executions where id in"
                     " (select execution_id from signalbox.open_failures) and task in ('process', 'part')))");
}

// As a provider does that retries: the same delivery until it has been answered.
void Processes::post(const std::stop_token& stop) {
    const Server server(m_database, {.listen = "127.0.0.1:0"});
    Transfers transfers;
    const auto noLease = std::make_shared<LeaseEnd>(SendClock::time_point::max());
    for (int code = 202; !stop.stop_requested() || code != 202; std::this_thread::sleep_for(Duration(40))) {
        m_posted += code == 202 ? 1 : 0;
        Request request{"http://127.0.0.1:" + std::to_string(server.port()) + "/v1/sources/broken",
                        "no JSON " + std::to_string(m_posted),
                        {"Authorization: Bearer fault-run"}};
        request.timeout = std::chrono::seconds(30);
        request.bypassProxy = true;
        transfers.start({0, request, noLease});
        std::vector<FinishedTransfer> finished;
        while ((finished = transfers.advance()).empty())
            transfers.wait(Duration(20));
        code = finished[0].reply.code;
    }
}

void Processes::judgeSends(const Database& database, Violations& violations) const {
    std::map<std::string, int> lastOfKey;
    for (const Row row : database.query(
             "select signalbox.delivery_id(effect_key) as id, status, order_key, digest_size from signalbox.effects"
             " where original_key is null and" +
             ofThisPart + "order by effects.id")) {
        const std::string id = row["id"].text();
        const Sighting& seen = m_evidence.bySendId[id];
        const auto require = [&](bool holds, const char* rule) {
            if (!holds)
                violations[rule].push_back(id);
        };
        require(seen.arrivals <= 1 + seen.resends, "no effect arrives twice");
        require(row["status"].view() != "delivered" || seen.arrivals > 0, "everything marked delivered did arrive");
        require(row["digest_size"].isNull() || seen.arrivals == 0 || seen.members == row["digest_size"].integer(),
                "a digest has all its events");
        if (!row["order_key"].isNull() && seen.arrivals > 0)
            require(std::exchange(lastOfKey[row["order_key"].text()], seen.firstPlace) < seen.firstPlace,
                    "no key's effects overtake each other");
    }
}

void Processes::judge(const Database& database, bool withExecutions, Violations& violations) {
    m_deciding = {};
    const std::lock_guard lock(m_evidence.mutex);
    judgeSends(database, violations);
    requireNone(database, "a delivery is in quarantine once",
                "select n from generate_series(1, " + std::to_string(m_posted) +
                    ") n left join signalbox.quarantine"
                    " on body = convert_to('no JSON ' || n, 'UTF8') group by n having count(id) <> 1",
                violations);
    m_evidence.tally["deliveries put in quarantine"] = m_posted;
    requireNone(
        database, "ticks come once and without a gap",
        "select tick from (select payload ->> 'scheduled_for' as tick, (payload ->> 'scheduled_for')::timestamptz"
        " - lag((payload ->> 'scheduled_for')::timestamptz) over (order by seq) as step from signalbox.event_log"
        " where name = 'minute.passed') t where step <> '1 minute'"
        " union all select 'none since ' || next_at from signalbox.schedules where next_at < now() - interval '40 "
        "seconds'",
        violations);
    if (!withExecutions)
        return;
    requireNone(database, "every ordered or merged event is delivered",
                "select e.id from signalbox.event_log e where name = 'payment.made' and payload ->> 'lot' in ('6', '7')"
                " and (select count(*) from signalbox.effects where event_id = e.id and status = 'delivered') <> 1",
                violations);
    requireNone(
        database, "each call and child happens once",
        "select e.id from signalbox.event_log e left join signalbox.executions x on x.event_id = e.id"
        " where e.name = 'payment.made' and e.payload ->> 'lot' = '8' and (x.state = 'completed'"
        " and (select count(*) from signalbox.effects where execution_id = x.id and status = 'delivered') = 1"
        " and (select count(*) from signalbox.children c join signalbox.execution_steps s on s.execution_id = "
        "c.child_id"
        "      where c.parent_id = x.id) = 3) is not true"
        " union all select null from signalbox.event_log where name = 'part.made'"
        " having count(*) * 3 <> (select count(*) * 2 from signalbox.children) or count(*) <> count(distinct payload)",
        violations);
    requireNone(database, "no slot is leaked", "select execution_id from signalbox.slots", violations);
    requireNone(database, "on_failure is taken once",
                "select payload from signalbox.event_log where name = 'process.failed' group by 1 having count(*) > 1",
                violations);
    requireNone(database, "each event starts its execution or gives way to a later one",
                "select id from signalbox.event_log e where name = 'payment.made' and payload ->> 'lot' = '6' and"
                " (select count(*) from signalbox.debounced_events where event_id = e.id) + (select count(*) from "
                "signalbox.debounces where event_id = e.id)"
                " + (select count(*) from signalbox.executions where event_id = e.id and task = 'sync') = 0",
                violations);
    requireNone(database, "a channel that got an alert gets its resolution",
                "select a.key_hash from signalbox.alerts a, signalbox.effects_of_alert(a.event_id, a.key_hash) f where "
                "f.status = 'delivered' and not exists ("
                " select from signalbox.ledger_rows r where r.event_id = a.resolved_by and r.channel_id = f.channel_id "
                "and r.status = 'delivered')",
                violations);
}

} // namespace signalbox::faults
