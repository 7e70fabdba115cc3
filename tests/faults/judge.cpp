#include "tests/faults/judge.h"

#include "tests/support/open_work.h"

namespace signalbox::faults {
namespace {

/// What the database claims about one event number.
struct Claims {
    int stored = 0;
    bool underAcknowledgedId = false;
    int executions = 0;
    int completed = 0;
    int closed = 0;
    std::array<std::string, destinationNames.size()> status;
};

class Judge {
public:
    Judge(const Database& database, Evidence& evidence)
        : m_database(database), m_evidence(evidence), m_claims(evidence.sightings.size()) {}

    Violations verdict() {
        readClaims();
        readStoredMessages();
        for (int n = 0; n < std::ssize(m_claims); ++n) {
            // Its key may have been forgotten, by right, before the redelivery came.
            if (isReading(n) && m_evidence.acknowledgements[n].lastAfter >= readingRetention) {
                ++m_evidence.tally["short-lived events not judged, as they were redelivered after their window"];
                continue;
            }
            judgeEmit(n);
            if (isOrder(n))
                judgeWait(n);
            for (const Destination destination : {Plain, Idempotent, Paid, Late, Inbox, Feed})
                judgeEffect(n, destination);
        }
        judgeCounts();
        for (const std::string& mishap : m_evidence.mishaps)
            m_violations["no process fails on its own"].push_back(mishap);
        return m_violations;
    }

private:
    void require(bool holds, const char* rule, int n, std::string_view where = {}) {
        if (!holds)
            m_violations[rule].push_back("event " + std::to_string(n) + (where.empty() ? "" : " on ") +
                                         std::string(where));
    }

    void readClaims() {
        for (const Row row :
             m_database.query("select payload -> 'n', id, name from signalbox.events where payload ? 'n'")) {
            Claims& claims = m_claims.at(row[0].integer());
            ++(row[2].view() == "order.closed" ? claims.closed : claims.stored);
            claims.underAcknowledgedId |= row[1].view() == m_evidence.acknowledgements[row[0].integer()].eventId;
        }
        for (const Row row :
             m_database.query("select input -> 'n', state from signalbox.executions where task = 'chase'")) {
            ++m_claims.at(row[0].integer()).executions;
            m_claims.at(row[0].integer()).completed += row[1].view() == "completed" ? 1 : 0;
        }
        for (const Row row :
             m_database.query("select e.payload -> 'n', f.channel, f.status from signalbox.effects f join "
                              "signalbox.event_log e on e.id = f.event_id where f.original_key is null"
                              " and channel not in ('ordered', 'digests', 'service', 'pages', 'unpaged')"))
            m_claims.at(row[0].integer()).status.at(destinationNamed(row[1].view())) = row[2].view();
    }

    /// The inbox and the feed are their own receivers' logs.
    void readStoredMessages() {
        for (const Row row : m_database.query("select message from signalbox.inbox_messages"))
            ++m_evidence.sightings.at(row[0].integer())[Inbox].arrivals;
        std::int64_t position = 0;
        for (const Row row : m_database.query(
                 "select body::jsonb #> '{data,n}', position from signalbox.feed_messages order by position")) {
            ++m_evidence.sightings.at(row[0].integer())[Feed].arrivals;
            require(row[1].integer() == position + 1, "the feed has no gap", static_cast<int>(row[0].integer()));
            position = row[1].integer();
        }
    }

    bool wasRemoved(int n) const { return isReading(n) && m_claims[n].stored == 0; }

    void judgeEmit(int n) {
        const Claims& claims = m_claims[n];
        m_evidence.tally["events removed by maintenance"] += wasRemoved(n) ? 1 : 0;
        require(!m_evidence.acknowledgements[n].idChanged, "a redelivery gets the first id", n);
        require(wasRemoved(n) || (claims.stored == 1 && claims.underAcknowledgedId),
                "every acknowledged emit is stored once", n);
    }

    void judgeWait(int n) {
        const Claims& claims = m_claims[n];
        const auto tookBranch = [&](Destination branch) {
            return !claims.status[branch].empty() || m_evidence.sightings[n][branch].arrivals > 0;
        };
        require(claims.executions == 1 && claims.completed == 1 && claims.closed == 1 &&
                    tookBranch(Paid) != tookBranch(Late),
                "every wait ends once", n);
        if (!getsPaid(n))
            require(!tookBranch(Paid), "a wait takes only an event that matches", n);
        else if (m_evidence.acknowledgements[n].firstAfter < waitTimeout)
            require(!tookBranch(Late), "an event acknowledged before the deadline wins", n);
    }

    void judgeEffect(int n, Destination destination) {
        const Sighting& seen = m_evidence.sightings[n][destination];
        const std::string& status = m_claims[n].status[destination];
        const std::string_view where = destinationNames[destination];
        const bool isExpected = isRouted(n, destination);
        if (!isExpected && !(isOrder(n) && (destination == Paid || destination == Late)))
            return require(seen.arrivals == 0 && status.empty(), "nothing goes where no route leads", n, where);

        require(seen.arrivals <= 1 + seen.resends || destination == Idempotent, "no effect arrives twice", n, where);
        require(!seen.idChanged, "a repeat comes under the same id", n, where);
        require(status != "delivered" || seen.arrivals > 0, "everything marked delivered did arrive", n, where);
        require(status != "failed" || seen.arrivals == 0, "nothing marked failed arrived", n, where);
        require(status != "discarded" || seen.discarded, "only an operator discards", n, where);
        require(!isExpected || seen.arrivals > 0 || !status.empty() || (wasRemoved(n) && seen.discarded),
                "everything that did not arrive is visible", n, where);
        require(status != "ambiguous" || destination < Inbox, "the inbox and the feed are never ambiguous", n, where);
    }

    void judgeCounts() {
        for (const Row row : m_database.query(R"(
            with shown as (
                select channel || ' ' || status as what, effects as n from signalbox.get_effect_metrics()
                union all
                select metric || ' ' || case when metric in ('emitted', 'dedupe_hits') then subject else '' end, sum(value)
                from signalbox.counters
                where metric in ('waits', 'emitted', 'dedupe_hits') and subject <> 'reading.taken' or metric like 'executions.%'
                group by 1
            ), recount as (
                select channel || ' ' || status as what, count(*) as n from signalbox.effects group by 1
                union all select 'waits ', count(*) from signalbox.waits
                union all select 'executions.' || state || ' ', count(*) from signalbox.execution_outcomes group by 1
                union all select 'emitted ' || name, count(*) from signalbox.event_log where name <> 'reading.taken' group by 1
                union all select 'dedupe_hits ' || name, count(*) from signalbox.dedupe_hit_log where name <> 'reading.taken' group by 1
            )
            select format('%s shows %s, not %s', what, shown.n, recount.n) from shown full join recount using (what)
            where coalesce(shown.n, 0) <> coalesce(recount.n, 0))"))
            m_violations["the console's counts equal a recount"].push_back(row[0].text());
        if (const std::string mismatches = test::openWorkMismatches(m_database); !mismatches.empty())
            m_violations["the console's counts equal a recount"].push_back(mismatches);
    }

    const Database& m_database;
    Evidence& m_evidence;
    std::vector<Claims> m_claims;
    Violations m_violations;
};

} // namespace

Violations judge(const Database& database, Evidence& evidence) {
    const std::lock_guard lock(evidence.mutex);
    return Judge(database, evidence).verdict();
}

} // namespace signalbox::faults
