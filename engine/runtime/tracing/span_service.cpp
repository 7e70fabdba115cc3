#include "signalbox/tracing/span_service.h"

#include "signalbox/channels/lane.h"
#include "signalbox/core/log.h"
#include "signalbox/tracing/otlp_json.h"
#include "signalbox/tracing/otlp_settings.h"

#include <algorithm>
#include <deque>

namespace signalbox {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t bytesOfAnExport = std::size_t{512} << 10;
/// With the former, this bounds the memory that a slow collector costs.
constexpr std::size_t mostExportsKept = 16;
constexpr int thingsAtOnce = 4000;

/// One export is under way at a time. The database's queue stays short whatever the collector does.
class SpanService : public Service {
public:
    SpanService(WorkerContext context, OtlpSettings settings)
        : m_context(std::move(context)), m_settings(std::move(settings)) {
        try {
            // Before the other services begin, or their first work would have no spans.
            keepTracing();
        } catch (const DatabaseError& error) {
            log::debug("tracing begins later: {}", error.what());
        }
    }

    std::string name() const override { return "exporting spans"; }

    Round work() override {
        keepTracing();
        return exchange(m_context.isDraining);
    }

    Round finish() override {
        m_stopsAt = std::min(m_stopsAt, SendClock::now() + 2s);
        return SendClock::now() < m_stopsAt && exchange(true) != Round::Idle ? Round::Busy : Round::Idle;
    }

    /// Its own news comes by the lane, and others' work can wait for its next turn.
    void wake() override {
        if (m_context.isDraining)
            Service::wake();
    }

private:
    void keepTracing() {
        if (SendClock::now() < m_renewAt)
            return;
        m_context.database.query("select signalbox.keep_tracing($1, $2)", Json(m_settings.ratio).text(),
                                 m_settings.followsParent);
        m_renewAt = SendClock::now() + 15s;
    }

    Round exchange(bool isInAHurry) {
        for (const FinishedTransfer& finished : m_lane.takeFinished())
            judge(finished.reply);
        const bool hasMore = (isInAHurry || SendClock::now() >= m_takeAt) && take();
        if (!m_isSending && !m_exports.empty() && SendClock::now() >= m_retryAt)
            send();
        // A drain waits for a collector that keeps up, and for no other.
        const bool keepsUp = m_pause == Duration(0) && SendClock::now() - m_sentAt < 2s;
        return hasMore ? Round::Progress : m_isSending && keepsUp ? Round::Busy : Round::Idle;
    }

    /// Returns whether there may be more.
    bool take() {
        if (m_exports.size() >= mostExportsKept) {
            if (m_context.database.query("select signalbox.drop_old_spans()").value().boolean())
                m_context.troubles->warn("spans dropped", "spans are dropped, as the collector does not keep up");
            return false;
        }
        bool hasMore = false;
        for (const Row row : m_context.database.query("select * from signalbox.take_spans($1)", thingsAtOnce)) {
            hasMore = row["trace_id"].isNull();
            if (!hasMore)
                add(otlpSpan(row));
        }
        m_takeAt = SendClock::now() + (hasMore ? 0ms : 200ms);
        return hasMore;
    }

    void add(const std::string& span) {
        if (m_exports.size() == (m_isSending ? 1 : 0) || m_exports.back().size() >= bytesOfAnExport)
            m_exports.push_back(span);
        else
            m_exports.back().append(",").append(span);
    }

    void send() {
        Transfer transfer{0, m_settings.request, std::make_shared<LeaseEnd>(SendClock::time_point::max())};
        transfer.request.body = otlpExport(m_settings.resource, m_exports.front());
        m_lane.start(std::move(transfer));
        m_isSending = true;
        m_sentAt = SendClock::now();
    }

    void judge(const Reply& reply) {
        m_isSending = false;
        const std::string why = reply.code == 0 ? reply.error : "it answered HTTP " + std::to_string(reply.code);
        // OTLP has a client try again after these, and after no others.
        if (reply.code == 0 || reply.code == 429 || (reply.code >= 502 && reply.code <= 504)) {
            m_pause = std::clamp<Duration>(m_pause * 2, 1s, 30s);
            m_retryAt = SendClock::now() + std::clamp<Duration>(reply.retryAfter.value_or(m_pause), 1s, 5min);
            return m_context.troubles->warn("collector", "the collector has not taken the spans yet: " + why);
        }
        m_pause = {};
        m_exports.pop_front();
        if (reply.code / 100 != 2)
            m_context.troubles->warn("collector", "the collector has refused spans: " + why);
    }

    WorkerContext m_context;
    OtlpSettings m_settings;
    /// The first is the one under way, if any is.
    std::deque<std::string> m_exports;
    bool m_isSending = false;
    /// Zero unless the last export is to be tried again.
    Duration m_pause{0};
    SendClock::time_point m_renewAt, m_takeAt, m_retryAt, m_sentAt;
    SendClock::time_point m_stopsAt = SendClock::time_point::max();
    Lane m_lane{[this] { Service::wake(); }};
};

} // namespace

std::unique_ptr<Service> makeSpanService(const WorkerContext& context) {
    std::optional<OtlpSettings> settings = OtlpSettings::fromEnvironment();
    return settings ? std::make_unique<SpanService>(context, std::move(*settings)) : nullptr;
}

} // namespace signalbox
