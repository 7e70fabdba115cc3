#include "signalbox/tasks/execution_run.h"

#include "signalbox/core/log.h"
#include "signalbox/core/text.h"
#include "signalbox/http/trace_context.h"
#include "signalbox/tasks/filter_template.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <thread>
#include <utility>

namespace signalbox {
namespace {

constexpr int maxLostLeases = 10;
constexpr std::size_t mostGatheredBytes = std::size_t{128} * 1024;

Duration retryDelay(const RetryPolicy& retry, int failuresBefore) {
    thread_local std::minstd_rand random(std::random_device{}());
    const double doubled = std::ldexp(static_cast<double>(retry.backoff.count()), std::min(failuresBefore, 60));
    const double capped = std::min(doubled, static_cast<double>(retry.longestBackoff.count()));
    return Duration(std::llround(capped * std::uniform_real_distribution(1.0, 1.25)(random)));
}

std::optional<std::string> storableResult(const Json& result) {
    if (result.isNull())
        return std::nullopt;
    try {
        std::string text = result.dump();
        Json::parsePayload(text);
        return text;
    } catch (const InvalidInput& error) {
        throw PermanentFailure(std::string("the task's result cannot be stored: ") + error.what());
    }
}

} // namespace

ExecutionRun::ExecutionRun(Shared& shared, const Job& job, const std::atomic<bool>& isStopped)
    : m_shared(shared), m_job(job), m_isStopped(isStopped), m_gathers(!job.details()["one_by_one"].boolean()) {}

std::optional<Pass> ExecutionRun::run(const std::function<const Task&()>& findTask) {
    const log::About about([this] { return ids(); });
    const Task* task = nullptr;
    bool mayRetry = true;
    std::string error;
    try {
        persist([&] { task = &findTask(); });
        if (m_job.details()["lost_leases"].integer() >= maxLostLeases)
            throw PermanentFailure(fmt::format("{} workers in a row died or hung while they held it", maxLostLeases));
        return runTask(*task);
    } catch (const Suspension&) {
        // It has recorded itself, or has its ending.
    } catch (const PermanentFailure& failure) {
        error = failure.what();
        mayRetry = false;
    } catch (const std::exception& failure) {
        error = failure.what();
    } catch (...) {
        error = "the task threw something that is not a std::exception";
    }
    if (!m_left)
        recordFailure(error, task && mayRetry ? &task->retry : nullptr, task && task->onFailure);
    return m_hasEnding ? std::optional(Pass{m_job, std::move(m_actions), {}}) : std::nullopt;
}

log::Ids ExecutionRun::ids() const {
    const Row job = m_largeDetails ? (*m_largeDetails)[0] : m_job.details();
    log::Ids ids{job["event_id"].text(), m_job.id.text()};
    ids.trace = http::traceIdOf(job["metadata"].json()["traceparent"].text());
    if (ids.trace.empty()) {
        ids.trace = !job["root_id"].isNull() ? job["root_id"].text() : ids.event.empty() ? ids.execution : ids.event;
        std::erase(ids.trace, '-');
    }
    return ids;
}

Pass ExecutionRun::runTask(const Task& task) {
    if (log::showsDebug())
        log::debug("execution {} of {} runs", m_job.id.text(), task.name);
    // Before any of its code, which may then have to give way.
    details();
    Context context(*this);
    if (const Field cancels = m_job.details()["cancel_on"]; !cancels.isNull())
        armCancels(context, cancels.json());
    const Json failure = m_job.details()["failure"].json();
    Json result;
    try {
        if (failure.isNull()) {
            startTimeout(task);
            result = task.run(context);
        } else if (task.onFailure) {
            task.onFailure(context, {failure["step"].text(), failure["error"].text()});
        }
    } catch (...) {
        // The task may have swallowed a suspension with catch (...), and thrown something else.
        if (!m_isWaiting)
            throw;
    }
    if (m_left)
        leave();
    if (m_isWaiting)
        park();
    if (failure.isNull())
        return completedWith(result);
    fenced("select signalbox.finish_handling($1, $2)", {});
    leave();
}

void ExecutionRun::startTimeout(const Task& task) {
    const Field stored = m_job.details()["time_left_ms"];
    const std::optional<Duration> left = stored.isNull() ? task.timeout : Duration(stored.integer());
    if (!left)
        return;
    m_timeout = task.timeout;
    m_overdueAt = std::chrono::steady_clock::now() + *left;
    if (*left > Duration(0))
        append({.kind = ActionKind::Deadline, .span = toParameter(left)});
}

void ExecutionRun::park() {
    // What may need a person says most of how it stands.
    for (const auto& [kind, waitsFor] : {std::pair(ActionKind::Call, "reply"), std::pair(ActionKind::Invoke, "child"),
                                         std::pair(ActionKind::Wait, "event"), std::pair(ActionKind::Sleep, "time")}) {
        if (const auto first = std::ranges::find(m_awaited, kind, &AwaitedStep::kind); first != m_awaited.end()) {
            std::vector<std::string> all;
            std::ranges::transform(m_awaited, std::back_inserter(all), &AwaitedStep::step);
            endWith({.kind = ActionKind::Park, .name = waitsFor, .steps = std::move(all), .step = first->step});
        }
    }
    throw std::logic_error("it waits for no step");
}

Pass ExecutionRun::completedWith(const Json& result) {
    std::optional<std::string> text = storableResult(result);
    if (m_actions.empty())
        return {m_job, {}, std::move(text)};
    append({.kind = ActionKind::Complete, .value = &result});
    return {m_job, std::move(m_actions), {}};
}

void ExecutionRun::append(StepAction action) {
    if (action.kind == ActionKind::Emit)
        action.run = m_runOfEmits += std::exchange(m_lastEmitted, action.name.value()) == action.name ? 0 : 1;
    m_stepOfLastAction = action.step;
    Json entry = toJson(action);
    entry.append("execution_id", m_job.id.text());
    entry.append("token", m_job.token);
    m_actions.append(m_actions.empty() ? "" : ",").append(entry.dump());
    if (action.value)
        m_actions.insert(m_actions.size() - 1, ",\"value\":" + action.value->dump());
}

void ExecutionRun::take(StepAction action) {
    append(std::move(action));
    if (!m_gathers || m_actions.size() > mostGatheredBytes)
        flush();
}

const Json* ExecutionRun::begin(StepAction action) {
    // With nothing else to do meanwhile, a wait takes the place of the job.
    if (action.kind == ActionKind::Wait && !action.branch)
        endWith(std::move(action));
    take(std::move(action));
    return nullptr;
}

void ExecutionRun::endWith(StepAction action) {
    append(std::move(action));
    if (m_gathers)
        m_hasEnding = true;
    else
        flush();
    leave();
}

Json ExecutionRun::takeNow(StepAction action) {
    flush();
    append(std::move(action));
    return sendActions();
}

Json ExecutionRun::sendActions() {
    const std::string actions = std::exchange(m_actions, {});
    if (m_gathers && actions.size() <= mostGatheredBytes) {
        if (std::optional<Json> result = m_shared.progress.record(m_job, actions, m_stepOfLastAction))
            return *std::move(result);
    }
    return fenced("select signalbox.record_actions($1, $2, $3)", {'[' + actions + ']'}).value().json();
}

void ExecutionRun::flush() {
    if (m_actions.empty())
        return;
    const bool hasActed = std::exchange(m_stepHasActed, false);
    try {
        sendActions();
    } catch (const Error&) {
        if (!m_gathers)
            throw;
        release(true);
    }
    m_stepHasActed = hasActed;
}

void ExecutionRun::release(bool oneByOne) {
    fenced("select signalbox.release_jobs(array[$1::uuid], array[$2::bigint], true, $3)", {toParameter(oneByOne)});
    leave();
}

void ExecutionRun::recordFailure(const std::string& error, const RetryPolicy* retry, bool hasHandler) {
    try {
        flush();
    } catch (const Suspension&) {
        // A step before the failure has been refused, and is taken again first.
        return;
    } catch (const Error& unrecorded) {
        return log::error("cannot record the steps of execution {}: {}", m_job.id.text(), unrecorded.what());
    }
    std::optional<Duration> delay;
    if (retry && failures() + 1 < retry->attempts)
        delay = retryDelay(*retry, failures());
    const std::string what = m_job.details()["task"].text() + (delay ? " will be retried" : " failed");
    m_shared.troubles.warn(what,
                           fmt::format("execution {} of {}: {}", m_job.id.text(), what, storableText(error, 500)));
    try {
        fenced("select signalbox.fail_job($1, $2, $3, $4, $5, $6)",
               {m_step, storableText(error), toParameter(delay), toParameter(hasHandler)});
    } catch (const Suspension&) {
        // It is another worker's now, or will be when its lease runs out.
    } catch (const Error& unrecorded) {
        log::error("cannot record the failure of execution {}: {}", m_job.id.text(), unrecorded.what());
    }
}

Row ExecutionRun::details() {
    if (!m_job.details()["input"].isNull())
        return m_job.details();
    if (!m_largeDetails)
        fetchLargeDetails();
    return m_largeDetails.value()[0];
}

void ExecutionRun::fetchLargeDetails() {
    constexpr Duration patience{500};
    // The run's own copy, the task's, and one for what it makes of it.
    constexpr std::size_t copies = 3;
    if (const auto turn = m_shared.fetching.reserve(1, patience)) {
        persist([&] {
            m_largeDetails = m_shared.client.database().query("select * from signalbox.job_details($1)", m_job.id);
        });
        std::size_t bytes = 0;
        for (const char* column : {"input", "metadata", "steps"})
            bytes += copies * parsedSize(m_largeDetails.value()[0][column].view());
        m_room = m_shared.parsed.reserve(bytes, patience);
    }
    if (!m_room) {
        m_largeDetails.reset();
        defer(std::nullopt);
    }
}

const Json& ExecutionRun::input() {
    return m_input ? *m_input : m_input.emplace(details()["input"].json());
}

const Json& ExecutionRun::metadata() {
    return m_metadata ? *m_metadata : m_metadata.emplace(details()["metadata"].json());
}

void ExecutionRun::checkPayload(const std::string& event, const Json& payload) {
    persist([&] { m_shared.client.checkPayload(event, payload); });
}

std::optional<Event> ExecutionRun::event() {
    const Row row = details();
    if (row["event_id"].isNull())
        return std::nullopt;
    return Event{row["event_id"].id<EventId>(), row["event_name"].text(), input(), metadata(),
                 row["emitted_at"].timestamp()};
}

int ExecutionRun::failures() const {
    return m_hasFinishedAStep ? 0 : static_cast<int>(m_job.details()["failures"].integer());
}

std::optional<std::string> ExecutionRun::effectKey(const std::string& channel) const {
    if (!m_gathers)
        return std::nullopt;
    const Row job = m_job.details();
    return (job["event_id"].isNull() ? id().text() : job["event_id"].text()) + ':' + channel + ':' +
           job["task"].text() + '/' + step();
}

Json ExecutionRun::resultsOfRounds(const std::string& loop) {
    flush();
    m_step = loop;
    Json results;
    persist([&] {
        results =
            m_shared.client.database().query("select signalbox.results_of_rounds($1, $2)", id(), loop).value().json();
    });
    return results;
}

const Json& ExecutionRun::steps() {
    return m_steps ? *m_steps : m_steps.emplace(details()["steps"].json());
}

void ExecutionRun::approach() {
    if (isOverdue())
        throw PermanentFailure("it timed out" + (m_timeout ? " after " + formatDuration(*m_timeout) : ""));
    if (m_shared.stopping)
        release(false);
}

void ExecutionRun::armCancels(const Context& context, const Json& cancels) {
    m_step = "cancel_on";
    const Json scope = scopeAtStart(context);
    Json filled = Json::array();
    try {
        for (const Json& cancel : cancels.items())
            filled.push({{"event", cancel["event"]}, {"filter", renderFilter(cancel["filter"], scope)}});
    } catch (const InvalidInput& mistake) {
        throw PermanentFailure(mistake.what());
    }
    endWith({.kind = ActionKind::Arm, .value = &filled, .step = m_step});
}

void ExecutionRun::defer(const std::optional<std::string>& reason) {
    try {
        m_shared.client.database().query("select signalbox.defer_job($1, $2, $3, $4)", m_job.id, m_job.token, m_step,
                                         reason);
    } catch (const Error& error) {
        log::debug("execution {} is left to its lease: {}", m_job.id.text(), error.what());
    }
    leave();
}

Result ExecutionRun::fenced(std::string_view sql, std::vector<Parameter> parameters) {
    flush();
    parameters.insert(parameters.begin(), {toParameter(m_job.id), toParameter(m_job.token)});
    std::optional<Result> result;
    persist([&] { result = m_shared.client.database().connection()->execute(sql, parameters); });
    return *result;
}

void ExecutionRun::persist(const std::function<void()>& call) {
    const auto began = std::chrono::steady_clock::now();
    const auto hasTried = [began](Duration span) { return std::chrono::steady_clock::now() - began > span; };
    for (Duration pause{10};; pause = std::min(pause * 2, Duration(1000))) {
        try {
            return call();
        } catch (const DatabaseUnavailable&) {
            if (m_shared.stopping && hasTried(Duration(150)))
                leave();
            std::this_thread::sleep_for(pause);
        } catch (const DatabaseError& error) {
            if (!isLockConflict(error))
                throw;
            const std::string reason = m_shared.troubles.explain(error);
            const std::string task = m_job.details()["task"].text();
            m_shared.troubles.warn(task + reason,
                                   fmt::format("execution {} of {} is put off: {}", m_job.id.text(), task, reason));
            if (!m_stepHasActed || m_shared.stopping || hasTried(std::chrono::seconds(10)))
                defer(reason);
        } catch (const Conflict& lost) {
            log::info("{}", lost.what());
            leave();
        } catch (const InvalidInput& mistake) {
            throw PermanentFailure(mistake.what());
        } catch (const NotFound& mistake) {
            throw PermanentFailure(mistake.what());
        }
    }
}

} // namespace signalbox
