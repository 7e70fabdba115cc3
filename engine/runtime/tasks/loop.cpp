#include "signalbox/tasks/loop.h"

namespace signalbox {

Loop::Loop(Run& run, const std::string& step, Terms terms) : m_run(run), m_terms(terms) {
    if (terms.times < 0 || terms.times > Context::mostRounds)
        run.failAt(step, "it would have " + std::to_string(terms.times) + " rounds, and a loop has 0 to 10,000");
    if (const std::int64_t inAll = run.roundsInAll() * terms.times; inAll > 100'000)
        run.failAt(step,
                   "loops inside each other would have " + std::to_string(inAll) + " rounds: the limit is 100,000");
    if (terms.atOnce < 1 || terms.atOnce > Context::mostAtOnce)
        run.failAt(step, "a loop has 1 to 1,000 rounds at once");
    if (const Json* record = run.enterStep(step, "loop")) {
        m_isDone = (*record)["done"].asBool();
        m_last = {(*record)["round"].asInt(), (*record)[terms.keepsResults ? "results" : "state"], m_isDone};
        m_underWay = fromJson<std::vector<std::int64_t>>((*record)["under_way"]);
        m_begun = m_last.number + std::ssize(m_underWay);
    }
    m_name = run.step();
    run.leaveStep();
}

Round Loop::run(const std::function<void(Round&)>& body) {
    if (!m_isDone && m_terms.keepsResults && m_run.isRecalling())
        return {m_last.number, m_run.resultsOfRounds(m_name)};
    for (const std::int64_t number : std::vector(m_underWay))
        take(number, body);
    while (mayBegin() && std::ssize(m_underWay) < m_terms.atOnce) {
        m_underWay.push_back(++m_begun);
        m_isSaved = false;
        take(m_begun, body);
    }
    if (!m_isDone && (!m_isSaved || m_underWay.empty()))
        save({});
    m_run.join(m_join);
    return m_last;
}

bool Loop::mayBegin() const {
    return !m_last.isLast && !m_join.failure && m_begun < m_terms.times;
}

void Loop::take(std::int64_t number, const std::function<void(Round&)>& body) {
    Round round{number, m_terms.keepsResults ? Json() : m_last.state};
    std::vector<std::string> steps;
    const auto runRound = [&] { steps = m_run.runRound(number, m_terms.times, [&] { body(round); }); };
    if (m_terms.atOnce == 1)
        runRound();
    else if (!m_run.runBranch(m_name, number, runRound, m_join))
        return;
    std::erase(m_underWay, number);
    if (m_terms.keepsResults)
        m_run.gather({.kind = ActionKind::Result, .value = &round.state, .step = m_name, .round = number});
    m_last = {m_last.number + 1, m_terms.keepsResults ? Json() : std::move(round.state), round.isLast};
    save(std::move(steps));
}

void Loop::save(std::vector<std::string> finishedSteps) {
    m_isDone = m_underWay.empty() && !mayBegin();
    m_last.isLast = m_last.isLast || m_isDone;
    Json record{{"round", m_last.number}, {"done", m_isDone}};
    if (m_isDone && m_terms.keepsResults)
        m_last.state = m_run.resultsOfRounds(m_name);
    record.set(m_isDone && m_terms.keepsResults ? "results" : "state", m_last.state);
    if (!m_underWay.empty())
        record.set("under_way", toJson(m_underWay));
    m_run.gather({.kind = ActionKind::Round, .value = &record, .steps = std::move(finishedSteps), .step = m_name});
    m_isSaved = true;
}

} // namespace signalbox
