#include "signalbox/effects/outcome_recorder.h"

#include "signalbox/worker/services/shrinking_batches.h"

#include <set>

namespace signalbox {

void OutcomeRecorder::record(const std::vector<Json>& attempts) {
    if (attempts.empty())
        return;
    std::vector<std::int64_t> ids;
    ids.reserve(attempts.size());
    for (const Json& attempt : attempts)
        ids.push_back(attempt["id"].asInt());
    std::set<std::int64_t> held;
    for (const Row row : m_context.database.query("select signalbox.held_effects($1)", ids))
        held.insert(row[0].integer());

    std::vector<Json> free;
    for (const Json& attempt : attempts) {
        if (held.contains(attempt["id"].asInt()))
            keep(attempt, "it waits for a lock" + m_context.troubles->lockHolders());
        else
            free.push_back(attempt);
    }
    inShrinkingBatches<Json>(
        free, [this](auto batch) { settle(batch); },
        [this](const Json& attempt, const Error& error) { settleAlone(attempt, error); });
}

void OutcomeRecorder::retry() {
    if (m_putOff.empty() || std::chrono::steady_clock::now() < m_retryAt)
        return;
    const std::vector<Json> attempts = std::exchange(m_putOff, {});
    try {
        record(attempts);
    } catch (const Error&) {
        m_putOff = attempts;
        throw;
    }
}

void OutcomeRecorder::settle(std::span<const Json> attempts) const {
    m_context.database.query("select signalbox.settle_effects($1, $2)", m_context.workerId,
                             Json::array({attempts.begin(), attempts.end()}));
}

void OutcomeRecorder::settleAlone(const Json& attempt, const Error& error) {
    if (isTimeout(error))
        return keep(attempt, error.what());
    // Without its texts. A message that the database itself would not take was certainly not delivered.
    const bool isForDatabase = attempt.find("body");
    Json bare{
        {"id", attempt["id"]},
        {"token", attempt["token"]},
        {"outcome", isForDatabase ? "rejected" : attempt["outcome"].text()},
        {"code", attempt["code"]},
        {"sign", isForDatabase ? "local" : attempt["sign"]},
        {"error", std::string(isForDatabase ? "the message" : "the reply") + " cannot be stored: " + error.what()}};
    m_context.troubles->warn("attempt refused", "of effect " + attempt["id"].text() + ", " + bare["error"].text());
    try {
        settle({&bare, 1});
    } catch (const Error& refusal) {
        if (!isAboutTheBatch(refusal))
            throw;
        keep(attempt, refusal.what());
    }
}

void OutcomeRecorder::keep(const Json& attempt, const std::string& why) {
    m_context.troubles->warn("attempt put off",
                             "the outcome of effect " + attempt["id"].text() + " is not recorded yet: " + why);
    if (std::ranges::find(m_putOff, attempt) == m_putOff.end())
        m_putOff.push_back(attempt);
    m_retryAt = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

} // namespace signalbox
