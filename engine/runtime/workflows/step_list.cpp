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

void StepList::Step::take(Context& context, Json& scope) const {
    try {
        // They stay so if their loop has no round.
        for (const std::string& id : innerIds)
            scope.member("steps").set(id, {{"skipped", true}});
        const bool skipped = context.skips(head.id) || (head.onlyIf && !conditionHolds(*head.onlyIf, scope)) ||
                             (head.unless && conditionHolds(*head.unless, scope));
        Json result = skipped ? Json() : run(context, head.id, scope);
        scope.member("steps").set(head.id, std::move(result)).set("skipped", skipped);
    } catch (const InvalidInput& mistake) {
        context.fail(head.id, mistake.what());
    }
}

void StepList::run(Context& context, Json& scope) const {
    for (const Step& step : m_steps)
        step.take(context, scope);
}

void StepList::runSideBySide(Context& context, const std::string& id, Json& scope) const {
    std::vector<std::function<void()>> branches;
    branches.reserve(m_steps.size());
    for (const Step& step : m_steps)
        branches.emplace_back([&] { step.take(context, scope); });
    context.parallel(id, branches);
}

} // namespace signalbox
