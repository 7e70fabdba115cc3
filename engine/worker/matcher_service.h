#pragma once

#include "signalbox/services/service.h"

namespace signalbox {

/// Works the internal queue: dispatches events, lets new waits look back, and times waits out.
class MatcherService : public Service {
public:
    explicit MatcherService(WorkerContext context) : m_context(std::move(context)) {}

    Round work() override;

private:
    WorkerContext m_context;
};

} // namespace signalbox
