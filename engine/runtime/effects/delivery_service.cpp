#include "signalbox/effects/delivery_service.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/database/sql_files.h"
#include "signalbox/effects/channel_poll.h"
#include "signalbox/effects/ledger_upkeep.h"
#include "signalbox/effects/outcome_recorder.h"
#include "signalbox/effects/probes.h"
#include "signalbox/effects/sends.h"
#include "signalbox/http/trace_context.h"

namespace signalbox {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t maxBytesInFlight = std::size_t{16} << 20;
constexpr int maxLargePerRound = 8;

/// Each round is one statement and one commit: it records what has finished and marks what starts next.
class DeliveryService : public Service {
public:
    explicit DeliveryService(const WorkerContext& context)
        : m_context(context), m_roster(context), m_recorder(context), m_upkeep(context),
          m_sends([this](int channelId, const Attempt& attempt) { logTrouble(channelId, attempt); }) {}

    std::string name() const override { return "delivery"; }

    Round work() override {
        return guarded([this] {
            m_roster.refresh();
            const Round round = exchange();
            const bool hasProbed = m_probes.run();
            if (hasProbed) {
                m_upkeep.expectPauses();
                m_poll.searchAllAnew();
            }
            const auto found = m_upkeep.run();
            if (found == LedgerUpkeep::Found::ClockJump)
                renewLeases();
            gatherReplies();
            const bool awaitsMore =
                m_upkeep.isSparingOthers() || !m_recorder.putOff().empty() || m_probes.anyUnderWay();
            return found == LedgerUpkeep::Found::Work || hasProbed ? Round::Progress
                   : round == Round::Idle && awaitsMore            ? Round::Busy
                                                                   : round;
        });
    }

    Round finish() override {
        return guarded([this] {
            recordFinished();
            m_upkeep.logPauses();
            m_poll.forgetDueTime();
            return m_sends.anyInFlight() ? Round::Busy : Round::Idle;
        });
    }

    void sleep(Duration longest) override {
        auto until = SendClock::now() + longest;
        if (!m_failed)
            until = std::min({until, m_poll.dueAt(), m_sends.nextRenewal()});
        for (auto now = SendClock::now(); now < until && !m_woken.exchange(false); now = SendClock::now()) {
            m_sends.collect();
            if (!m_failed && !m_sends.finished().isNull())
                return;
            m_sends.waitUntil(until);
        }
        m_poll.askAllNext();
    }

    void wake() override {
        m_woken = true;
        m_sends.wake();
    }

private:
    /// Runs a round. Leases come first, whatever else fails. After a failed round it puts the ledger right.
    Round guarded(const std::function<Round()>& round) {
        try {
            m_sends.collect();
            if (SendClock::now() >= m_sends.nextRenewal() || m_failed ||
                (!m_recorder.putOff().empty() && SendClock::now() - m_renewedAt > 150ms))
                renewLeases();
            if (m_failed)
                recover();
            m_recorder.retry();
            return round();
        } catch (...) {
            m_failed = true;
            throw;
        }
    }

    void recover() {
        recordFinished();
        EffectClaims known = m_sends.claims();
        known.add(m_recorder.putOff());
        m_context.database.query("select signalbox.release_unseen_claims($1, $2, $3)", m_context.workerId, known.ids,
                                 known.tokens);
        m_failed = false;
        m_upkeep.spareOthers();
    }

    void recordFinished() {
        m_recorder.record(m_sends.finished().items());
        forgetFinished();
    }

    void forgetFinished() {
        if (m_sends.anyTrouble()) {
            m_upkeep.expectPauses();
            m_probes.expect();
        }
        // The engine's own events may be waiting for dispatch, and an execution for its reply.
        if (m_sends.anyTrouble() || m_sends.anyCall())
            m_context.wakeAll();
        m_sends.forgetFinished();
    }

    void renewLeases() {
        m_renewedAt = SendClock::now();
        m_sends.renewLeases([this](EffectClaims claims) {
            claims.add(m_recorder.putOff());
            return m_context.database.query("select signalbox.renew_effect_leases($1, $2, $3)", m_context.workerId,
                                            claims.ids, claims.tokens);
        });
    }

    void logTrouble(int channelId, const Attempt& attempt) const {
        const std::string what =
            "an attempt on " + m_roster.nameOf(channelId) + " ended as " + std::string(toString(attempt.outcome));
        m_context.troubles->warn(what, what + ": " + storableText(attempt.error, 300));
    }

    Round exchange() {
        const auto now = SendClock::now();
        const int room = m_mostSends - m_sends.inFlight();
        const int reserve = m_mostSends / 4;
        // Where room is short, what has come free must not go to the channel that has just had it.
        const bool isCrowded = room - std::ssize(m_sends.finished().items()) <= reserve;
        const ChannelPoll::Question asked = m_poll.ask(m_woken.exchange(false) || isCrowded);
        const Result rows = m_context.database.query(
            sqlFile("queries/delivery_round.sql"), m_context.workerId, m_roster.generation(), asked.listed,
            unlessNull(m_sends.finished()), m_sends.bytesInFlight() < maxBytesInFlight ? maxLargePerRound : 0,
            asked.others, room, reserve);
        m_poll.hear(rows, m_upkeep.databaseTime());
        bool progress = !m_sends.finished().isNull();
        bool held = false;
        forgetFinished();

        if (rows[0]["generation"].integer() != m_roster.generation()) {
            m_roster.invalidate();
            progress = true;
        }
        for (const Row row : rows) {
            held = held || (!row["held"].isNull() && row["held"].boolean());
            if (!row["effect_id"].isNull()) {
                const int channelId = static_cast<int>(row["channel_id"].integer());
                m_context.witness->noteClaim(row["effect_id"].integer(), row["token"].integer());
                std::size_t bytes = 0;
                for (const char* column : {"payload", "metadata", "data", "message", "members"})
                    bytes += row[column].view().size();
                m_sends.start({row["effect_id"].integer(),
                               row["token"].integer(),
                               channelId,
                               m_roster.channels().at(channelId),
                               now,
                               bytes,
                               row["is_call"].boolean(),
                               {row["event_id"].text(), row["execution_id"].text(), row["effect_key"].text(),
                                http::traceIdOf(row["traceparent"].view())},
                               row["traceparent"].text(),
                               row["tracestate"].text()},
                              Message(row), row["pinned_settings"].json());
                progress = true;
            }
        }
        return progress ? Round::Progress : held || m_sends.anyInFlight() ? Round::Busy : Round::Idle;
    }

    /// Replies that come close together share one commit.
    void gatherReplies() {
        const auto latest = SendClock::now() + 20ms;
        for (auto until = SendClock::now() + 3ms; SendClock::now() < until;) {
            if (m_sends.collect() > 0)
                until = std::min(latest, SendClock::now() + 3ms);
            if (!m_sends.anyInFlight() || m_sends.isWorthACommit())
                return;
            m_sends.waitUntil(until);
        }
    }

    WorkerContext m_context;
    ChannelRoster m_roster;
    OutcomeRecorder m_recorder;
    LedgerUpkeep m_upkeep;
    Sends m_sends;
    ChannelPoll m_poll{m_roster, m_sends, ScanPacer(m_context.isDraining)};
    std::atomic<bool> m_woken = false;
    Probes m_probes{m_context.database, m_roster, [this] { wake(); }};
    const int m_mostSends = mostSendsAtOnce();
    bool m_failed = false;
    SendClock::time_point m_renewedAt;
};

} // namespace

std::unique_ptr<Service> makeDeliveryService(const WorkerContext& context) {
    return std::make_unique<DeliveryService>(context);
}

} // namespace signalbox
