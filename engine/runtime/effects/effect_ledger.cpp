#include "signalbox/effects/effect_ledger.h"

#include <algorithm>
#include <array>

namespace signalbox {
namespace {

constexpr std::array<std::string_view, 6> effectStatusNames{"pending", "delivered", "ambiguous",
                                                            "failed",  "discarded", "duplicate_suppressed"};
constexpr std::array<std::string_view, 3> resolutionNames{"delivered", "resend", "discard"};

EffectStatus effectStatusIn(const Row& row) {
    return static_cast<EffectStatus>(std::ranges::find(effectStatusNames, row["status"].view()) -
                                     effectStatusNames.begin());
}

EffectRecord effectRecordIn(const Row& row) {
    return {row["effect_key"].text(), row["event_id"].optionalId<EventId>(),       row["channel"].text(),
            effectStatusIn(row),      static_cast<int>(row["attempts"].integer()), row["owner"].text(),
            row["reason"].text()};
}

EffectClaim effectClaimIn(const Result& result) {
    const Row row = result[0];
    return {row["claimed"].boolean(), row["is_duplicate"].boolean(), effectRecordIn(row), row["token"].integer()};
}

} // namespace

std::string_view toString(EffectStatus status) {
    return effectStatusNames.at(static_cast<std::size_t>(status));
}

std::string_view toString(Resolution resolution) {
    return resolutionNames.at(static_cast<std::size_t>(resolution));
}

std::string EffectLedger::buildEffectKey(const EventId& event, std::string_view channel) {
    return event.text() + ':' + std::string(channel);
}

EffectClaim EffectLedger::claimEffect(const EventId& event, std::string_view channel, std::string_view worker,
                                      Duration lease) const {
    return effectClaimIn(
        m_database.query("select * from signalbox.claim_effect($1, $2, $3, $4)", event, channel, worker, lease));
}

EffectClaim EffectLedger::claimEffect(std::string_view effectKey, std::string_view worker, Duration lease) const {
    return effectClaimIn(
        m_database.query("select * from signalbox.claim_effect($1, $2, $3)", effectKey, worker, lease));
}

bool EffectLedger::markSending(std::string_view effectKey, std::string_view worker, std::int64_t token) const {
    return m_database.query("select signalbox.mark_sending($1, $2, $3)", effectKey, worker, token).value().boolean();
}

bool EffectLedger::commitEffect(std::string_view effectKey, std::string_view worker, std::int64_t token) const {
    return m_database.query("select signalbox.commit_effect($1, $2, $3)", effectKey, worker, token).value().boolean();
}

bool EffectLedger::markAmbiguous(std::string_view effectKey, std::string_view worker, std::int64_t token,
                                 std::string_view reason) const {
    return m_database.query("select signalbox.mark_ambiguous($1, $2, $3, $4)", effectKey, worker, token, reason)
        .value()
        .boolean();
}

ReclaimReport EffectLedger::reclaimExpiredLeases(std::string_view newWorker) const {
    ReclaimReport report;
    for (const Row row : m_database.query("select * from signalbox.reclaim_expired_leases($1)", newWorker)) {
        const std::string_view action = row["action"].view();
        if (action == "reclaimed")
            report.reclaimed.push_back({true, false, effectRecordIn(row), row["token"].integer()});
        else
            ++(action == "retried" ? report.retried : report.madeAmbiguous);
    }
    return report;
}

std::string EffectLedger::recordDuplicateSuppression(std::string_view effectKey, std::string_view by,
                                                     std::string_view reason) const {
    return m_database.query("select signalbox.record_duplicate_suppression($1, $2, $3)", effectKey, by, reason)
        .value()
        .text();
}

std::vector<EffectRecord> EffectLedger::listAmbiguous(int limit) const {
    std::vector<EffectRecord> records;
    for (const Row row : m_database.query("select * from signalbox.list_ambiguous($1)", limit))
        records.push_back(effectRecordIn(row));
    return records;
}

EffectMetrics EffectLedger::getEffectMetrics() const {
    EffectMetrics metrics;
    for (std::size_t status = 0; status < effectStatusNames.size(); ++status)
        metrics.byStatus[static_cast<EffectStatus>(status)] = 0;
    for (const Row row : m_database.query("select * from signalbox.get_effect_metrics()")) {
        const std::int64_t effects = row["effects"].integer();
        metrics.byChannel[row["channel"].text()][effectStatusIn(row)] = effects;
        metrics.byStatus[effectStatusIn(row)] += effects;
        metrics.total += effects;
    }
    return metrics;
}

void EffectLedger::resolve(std::string_view effectKey, Resolution as, std::string_view note,
                           std::string_view by) const {
    m_database.query("select signalbox.resolve($1, $2, $3, $4)", effectKey, toString(as), note, by);
}

} // namespace signalbox
