#pragma once

#include "signalbox/worker/services/service.h"

namespace signalbox {

/// Records attempts with care, after a round has failed: one that the database refuses or that another transaction
/// holds must not keep the others out of the ledger. Attempts are as `signalbox.settle_effects` takes them.
class OutcomeRecorder {
public:
    explicit OutcomeRecorder(WorkerContext context) : m_context(std::move(context)) {}

    /// If it throws, it can be called with the same again.
    void record(const std::vector<Json>& attempts);
    /// Offers those again that were put off, once a second.
    void retry();

    const std::vector<Json>& putOff() const { return m_putOff; }

private:
    void settle(std::span<const Json> attempts) const;
    void settleAlone(const Json& attempt, const Error& error);
    void keep(const Json& attempt, const std::string& why);

    WorkerContext m_context;
    std::vector<Json> m_putOff;
    std::chrono::steady_clock::time_point m_retryAt;
};

} // namespace signalbox
