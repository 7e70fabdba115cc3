#include "signalbox/workflows/step_list.h"

#include "signalbox/workflows/condition.h"

#include <algorithm>

namespace signalbox {
namespace {

void collectIds(const Json& steps, std::vector<std::string>& ids) {
    for (const Json& step : steps.items()) {
        ids.push_back(step["id"].text());
        collectIds(step["steps"], ids);
    }
}

} // namespace

StepList::StepList(const Json& stored) {
    collectIds(stored, m_ids);
    for (const Json& step : stored.items()) {
        const auto kind = std::ranges::find_if(
            stepKinds(), [&](const StepKind& each) { return step.find(each.storedKey) != nullptr; });
        if (kind == stepKinds().end())
            throw InvalidInput("the step " + inQuotes(step["id"].text()) +
                               " is of a kind that this worker does not know");
        m_steps.push_back({StepHead::load(step), kind->load(step), {}});
        collectIds(step["steps"], m_steps.back().innerIds);
    }
}

void StepList::run(Context& context, Json& scope) const {
    for (const auto& [head, run, innerIds] : m_steps) {
        try {
            // They stay so if their loop has no round.
            for (const std::string& id : innerIds)
                scope.member("steps").set(id, {{"skipped", true}});
            const bool skipped = (head.onlyIf && !conditionHolds(*head.onlyIf, scope)) ||
                                 (head.unless && conditionHolds(*head.unless, scope));
            Json result = skipped ? Json() : run(context, head.id, scope);
            scope.member("steps").set(head.id, std::move(result)).set("skipped", skipped);
        } catch (const InvalidInput& mistake) {
            context.fail(head.id, mistake.what());
        }
    }
}

} // namespace signalbox
