#pragma once

#include "signalbox/workflows/step_kind.h"

namespace signalbox {

/// The steps of a workflow or of a loop, ready to run.
class StepList {
public:
    /// Throws InvalidInput for a kind that this worker does not know.
    explicit StepList(const Json& stored);

    /// Each step's result goes into `scope`, under `steps`.
    void run(Context& context, Json& scope) const;
    /// Each as a branch of the step `id`.
    void runSideBySide(Context& context, const std::string& id, Json& scope) const;
    /// Its own, and those inside them.
    const std::vector<std::string>& ids() const { return m_ids; }

private:
    struct Step {
        StepHead head;
        StepRunner run;
        std::vector<std::string> innerIds;

        void take(Context& context, Json& scope) const;
    };

    std::vector<Step> m_steps;
    std::vector<std::string> m_ids;
};

} // namespace signalbox
