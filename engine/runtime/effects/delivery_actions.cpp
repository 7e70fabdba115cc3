#include "signalbox/effects/delivery_actions.h"

#include "signalbox/effects/request_preview.h"

#include <set>

namespace signalbox {
namespace {

BulkResult bulkResultOf(const std::vector<std::string>& effectKeys, const Result& skipped) {
    BulkResult result;
    for (const Row row : skipped)
        result.skipped.push_back({row["effect_key"].text(), row["reason"].text()});
    result.changed = std::ssize(std::set<std::string_view>(effectKeys.begin(), effectKeys.end())) - skipped.size();
    return result;
}

std::pair<std::vector<std::string>, std::vector<std::string>> keysAndLines(const std::vector<LoggedEffect>& effects) {
    std::pair<std::vector<std::string>, std::vector<std::string>> lists;
    for (const LoggedEffect& effect : effects) {
        lists.first.push_back(effect.effectKey);
        lists.second.push_back(effect.line);
    }
    return lists;
}

} // namespace

BulkResult DeliveryActions::resolve(const std::vector<std::string>& effectKeys, Resolution as,
                                    std::string_view note) const {
    return bulkResultOf(effectKeys, m_database.query("select * from signalbox.resolve_effects($1, $2, $3, $4)",
                                                     effectKeys, toString(as), note, m_by));
}

BulkResult DeliveryActions::resolveWithReply(const std::vector<std::string>& effectKeys, const Json& reply,
                                             std::string_view note) const {
    return bulkResultOf(effectKeys,
                        m_database.query("select * from signalbox.resolve_effects($1, 'delivered', $2, $3, $4)",
                                         effectKeys, note, m_by, reply));
}

BulkResult DeliveryActions::retryFailed(const std::vector<std::string>& effectKeys, std::string_view note) const {
    return bulkResultOf(effectKeys, m_database.query("select * from signalbox.retry_failed_effects($1, $2, $3)",
                                                     effectKeys, note, m_by));
}

BulkResult DeliveryActions::discard(const std::vector<std::string>& effectKeys, std::string_view note) const {
    return bulkResultOf(
        effectKeys, m_database.query("select * from signalbox.discard_effects($1, $2, $3)", effectKeys, note, m_by));
}

BulkResult DeliveryActions::redeliver(const std::vector<std::string>& effectKeys, std::string_view note) const {
    return bulkResultOf(
        effectKeys, m_database.query("select * from signalbox.redeliver_effects($1, $2, $3)", effectKeys, note, m_by));
}

BulkResult DeliveryActions::reopen(const std::vector<std::string>& effectKeys, std::string_view note) const {
    return bulkResultOf(effectKeys,
                        m_database.query("select * from signalbox.reopen_effects($1, $2, $3)", effectKeys, note, m_by));
}

BulkResult DeliveryActions::settleFound(const std::vector<LoggedEffect>& found, std::string_view log,
                                        std::string_view note) const {
    const auto [keys, lines] = keysAndLines(found);
    return bulkResultOf(
        keys, m_database.query("select * from signalbox.reconcile_effects($1, 'delivered', $2, $3, $4, p_by => $5)",
                               keys, log, note, lines, m_by));
}

BulkResult DeliveryActions::settleUnarrived(const std::vector<LoggedEffect>& effects, Resolution as,
                                            std::string_view log, LogPeriod covered, std::string_view note) const {
    const auto [keys, lines] = keysAndLines(effects);
    return bulkResultOf(keys,
                        m_database.query("select * from signalbox.reconcile_effects($1, $2, $3, $4, $5, $6, $7, $8)",
                                         keys, toString(as), log, note, lines, covered.since, covered.until, m_by));
}

std::int64_t DeliveryActions::adopt(Adoption as, std::string_view note) const {
    return m_database
        .query("select signalbox.adopt_database($1, $2, $3)", as == Adoption::Moved ? "moved" : "restored", note, m_by)
        .value()
        .integer();
}

std::int64_t DeliveryActions::doubtPending(std::string_view note) const {
    return m_database.query("select signalbox.doubt_pending_effects($1, $2)", note, m_by).value().integer();
}

void DeliveryActions::pauseChannel(std::string_view channel, std::string_view reason) const {
    m_database.query("select signalbox.pause_channel($1, $2, $3)", channel, reason, m_by);
}

void DeliveryActions::resumeChannel(std::string_view channel, std::string_view note) const {
    m_database.query("select signalbox.resume_channel($1, $2, $3)", channel, m_by, note);
}

std::string DeliveryActions::sendTestMessage(std::string_view channel, std::string_view text) const {
    return m_database.query("select signalbox.send_test_message($1, $2, $3)", channel, text, m_by).value().text();
}

std::int64_t DeliveryActions::reclaimLeases() const {
    return m_database.query("select signalbox.reclaim_leases($1)", m_by).value().integer();
}

void DeliveryActions::markInboxRead(const std::vector<std::int64_t>& effectIds, bool read,
                                    std::string_view note) const {
    m_database.query("select signalbox.mark_inbox_read($1, $2, $3, $4)", effectIds, read, m_by, note);
}

std::int64_t DeliveryActions::mute(std::string_view channel, const Mute& mute) const {
    return m_database
        .query("select signalbox.mute_channel($1, $2, $3, $4, $5, $6)", channel, mute.length, mute.note, mute.event,
               unlessNull(mute.filter), m_by)
        .value()
        .integer();
}

std::int64_t DeliveryActions::unmute(std::string_view channel, std::string_view note,
                                     std::optional<std::int64_t> id) const {
    return m_database.query("select signalbox.unmute_channel($1, $2, $3, $4)", channel, note, id, m_by)
        .value()
        .integer();
}

EffectPreview DeliveryActions::preview(std::string_view effectKey) const {
    return previewOfAttempt(m_database, effectKey, std::nullopt);
}

} // namespace signalbox
