#include "signalbox/oversight/traces/branches.h"

#include "signalbox/oversight/queries/execution_parts.h"
#include "signalbox/workflows/condition.h"

#include <utility>

namespace signalbox {
namespace {

std::string conditionOf(const Json& step) {
    std::vector<std::string> parts;
    for (const char* key : {"if", "unless"}) {
        if (const Json* condition = step.find(key))
            parts.push_back(key + (' ' + describeCondition(*condition)));
    }
    return joined(parts, ", and ");
}

} // namespace

Branches::Branches(const Json& steps, const std::vector<StepRow>& rows, bool isWhole, bool isCompleted)
    : m_isInView(isWhole) {
    for (const StepRow& row : rows) {
        if (row.kind != StepRecord::Retry && row.kind != StepRecord::Move && row.kind != StepRecord::LiveMove &&
            (row.kind == StepRecord::Loop || !m_rows.contains(row.step)))
            m_rows[row.step] = &row;
    }
    walk(steps, "", isCompleted);
}

std::set<std::int64_t> Branches::recordsOf(const Json& step, const std::string& rounds) const {
    const std::string name = step["id"].text() + rounds;
    std::set<std::int64_t> found;
    if (m_rows.contains(name))
        found.insert(0);
    for (auto row = m_rows.lower_bound(name + '.'); row != m_rows.end() && row->first.starts_with(name + '.'); ++row)
        found.insert(std::atoll(row->first.c_str() + name.size() + 1));
    for (const Json& inner : step["steps"].items())
        found.merge(recordsOf(inner, rounds));
    return found;
}

void Branches::walk(const Json& steps, const std::string& rounds, bool isOver) {
    const Json* lastReached = nullptr;
    for (const Json& step : steps.items())
        lastReached = recordsOf(step, rounds).empty() ? lastReached : &step;
    for (const Json& step : steps.items()) {
        const std::string name = step["id"].text() + rounds;
        const std::string condition = conditionOf(step);
        if (recordsOf(step, rounds).empty()) {
            if (m_isInView && !condition.empty() && (isOver || (lastReached && &step < lastReached)))
                atTheEnd.push_back(
                    {step["id"].text(), Status("skipped", Tone::Neutral), {}, {"It runs only " + condition}});
            continue;
        }
        conditions[name] = condition;
        if (m_rows.contains(name))
            before[name] = std::exchange(atTheEnd, {});
        if (step.find("parallel"))
            walk(step["steps"], rounds, isOver || &step != lastReached);
        else if (step.find("steps"))
            walkRounds(step, rounds);
        m_isInView = true;
    }
}

void Branches::walkRounds(const Json& loop, const std::string& rounds) {
    constexpr std::int64_t mostEmptyRounds = 20;
    const auto row = m_rows.find(loop["id"].text() + rounds);
    const std::int64_t finished =
        row != m_rows.end() && row->second->kind == StepRecord::Loop ? std::atoll(row->second->text.c_str()) : 0;
    std::set<std::int64_t> shown = recordsOf(loop, rounds);
    for (std::int64_t round = 1; m_isInView && round <= std::min(finished, mostEmptyRounds); ++round)
        shown.insert(round);
    shown.erase(0);
    for (const std::int64_t round : shown) {
        atTheEnd.push_back({"Round " + std::to_string(round) + " of " + loop["id"].text()});
        walk(loop["steps"], rounds + '.' + std::to_string(round), round <= finished);
    }
}

} // namespace signalbox
