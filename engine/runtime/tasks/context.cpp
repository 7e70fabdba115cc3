#include "signalbox/tasks/context.h"

#include "signalbox/database/parameters.h"
#include "signalbox/tasks/calendar.h"
#include "signalbox/tasks/loop.h"

namespace signalbox {

static StepAction actionFor(ActionKind kind, const Delivery& delivery) {
    return {.kind = kind,
            .name = delivery.channel,
            .value = &delivery.data,
            .message = delivery.message.empty() ? std::nullopt : std::optional(delivery.message),
            .keepsOrder = delivery.keepsOrder ? std::optional(true) : std::nullopt};
}

/// Finishes the open step under way with its answer.
static const Json& accept(Run& run, const Json& answer) {
    run.gather({.kind = ActionKind::Answer, .value = &answer});
    return answer;
}

const ExecutionId& Context::executionId() const {
    return m_run.id();
}

const Json& Context::input() const {
    return m_run.input();
}

const Json& Context::metadata() const {
    return m_run.metadata();
}

std::optional<Event> Context::event() const {
    return m_run.event();
}

int Context::attempt() const {
    return m_run.failures() + 1;
}

bool Context::stopRequested() const {
    return m_run.stopRequested();
}

Json Context::runStep(const std::string& name, const std::function<Json()>& function) {
    if (const Json* done = m_run.enterStep(name, "step"))
        return *done;
    // What the function does may rely on the steps before it.
    m_run.flush();
    const auto start = std::chrono::steady_clock::now();
    const Json result = function();
    return m_run.recordNow(
        {.kind = ActionKind::Step, .value = &result, .took = toParameter(std::chrono::steady_clock::now() - start)});
}

void Context::sleep(const std::string& step, Duration duration) {
    if (!m_run.enterStep(step, "sleep"))
        accept(m_run, m_run.await({.kind = ActionKind::Sleep, .span = toParameter(duration)}));
}

void Context::sleepUntil(const std::string& step, const Wake& wake) {
    if (m_run.enterStep(step, "sleep"))
        return;
    Json calendar;
    try {
        calendar = calendarOf(wake);
    } catch (const InvalidInput& unreadable) {
        fail(step, unreadable.what());
    }
    accept(m_run, m_run.await({.kind = ActionKind::Sleep, .value = &calendar}));
}

std::optional<Event> Context::waitForEvent(const std::string& step, const WaitOptions& options) {
    return waitForAny(step, {{{options.event, options.filter}}, options.timeout, options.onlyLater});
}

std::optional<Event> Context::waitForAny(const std::string& step, const Choice& choice) {
    constexpr std::size_t mostChoices = 20;
    if (choice.events.empty() || choice.events.size() > mostChoices)
        fail(step, "a wait takes 1 to 20 events");
    const Json* taken = m_run.enterStep(step, "wait");
    if (!taken) {
        Json all = Json::array();
        for (const auto& [name, filter] : choice.events)
            all.push({{"event", name}, {"filter", filter.isNull() ? Json::object() : filter}});
        taken = &m_run.await(
            {.kind = ActionKind::Wait, .value = &all, .span = toParameter(choice.timeout), .flag = choice.onlyLater});
    }
    if (taken->isNull())
        return std::nullopt;
    const Json& event = *taken;
    return Event{EventId(event["id"].text()), event["name"].text(), event["payload"], event["metadata"],
                 parseTimestamp(event["emitted_at"].text())};
}

EventId Context::emitEvent(const std::string& step, const std::string& event, const Json& payload,
                           const StepEmitOptions& options) {
    if (const Json* done = m_run.enterStep(step, "emit"))
        return EventId(done->text());
    m_run.checkPayload(event, payload);
    StepAction action{.kind = ActionKind::Emit,
                      .name = event,
                      .value = &payload,
                      .metadata = options.metadata,
                      .dedupeKey = options.dedupeKey};
    // With a key, only the database knows which event stands.
    if (options.dedupeKey)
        return EventId(m_run.recordNow(std::move(action)).text());
    EventId id(m_run.newId());
    action.key = id.text();
    m_run.gather(std::move(action));
    return id;
}

std::string Context::deliver(const std::string& step, const Delivery& delivery) {
    if (const Json* done = m_run.enterStep(step, "deliver"))
        return done->text();
    StepAction action = actionFor(ActionKind::Deliver, delivery);
    const std::optional<std::string> key = action.key = m_run.effectKey(delivery.channel);
    if (!key)
        return m_run.recordNow(std::move(action)).text();
    m_run.gather(std::move(action));
    return *key;
}

CallResult Context::call(const std::string& step, const Delivery& request, OnFailure onFailure,
                         std::optional<Duration> timeout) {
    const Json* done = m_run.enterStep(step, "call");
    if (!done) {
        StepAction action = actionFor(ActionKind::Call, request);
        action.flag = onFailure == OnFailure::Continue;
        action.span = toParameter(timeout);
        const Json& answer = m_run.await(std::move(action));
        const std::string& status = answer["status"].text();
        if (!answer["error"].isNull() && onFailure == OnFailure::Fail && status != "timed_out" && status != "ambiguous")
            fail(step, "the call to " + request.channel + " failed: " + answer["error"].text());
        done = &accept(m_run, answer);
    }
    const Json& result = *done;
    return {result["status"].text(), fromJson<std::optional<int>>(result["code"]), result["reply"],
            result["error"].text(), result["effect_key"].text()};
}

Child Context::invoke(const std::string& step, const std::string& task, const Json& input, OnFailure onFailure,
                      std::optional<Duration> timeout) {
    const Json* done = m_run.enterStep(step, "invoke");
    if (!done) {
        const Json& answer = m_run.await({.kind = ActionKind::Invoke,
                                          .name = task,
                                          .value = &input,
                                          .span = toParameter(timeout),
                                          .flag = onFailure == OnFailure::Continue});
        const std::string& status = answer["status"].text();
        if (status != "completed" && onFailure == OnFailure::Fail)
            fail(step, "its child " + task + " (" + answer["id"].text() + ") " +
                           (status == "failed"      ? "failed: "
                            : status == "cancelled" ? "was "
                                                    : "timed out: ") +
                           answer["error"].text());
        done = &accept(m_run, answer);
    }
    const Json& result = *done;
    return {ExecutionId(result["id"].text()), result["result"],
            result.find("status") ? result["status"].text() : "completed", result["error"].text()};
}

ExecutionId Context::start(const std::string& step, const std::string& task, const Json& input) {
    if (const Json* done = m_run.enterStep(step, "invoke"))
        return ExecutionId((*done)["id"].text());
    ExecutionId child(m_run.newId());
    m_run.gather({.kind = ActionKind::Start, .name = task, .value = &input, .key = child.text()});
    return child;
}

void Context::parallel(const std::string& step, const std::vector<std::function<void()>>& branches) {
    if (std::ssize(branches) > mostAtOnce)
        fail(step, "it has more than 1,000 branches, which is the limit");
    const std::string name = m_run.nameHere(step);
    Run::Join join;
    for (std::size_t index = 0; index < branches.size(); ++index)
        m_run.runBranch(name, static_cast<std::int64_t>(index), branches[index], join);
    m_run.join(join);
}

Round Context::repeat(const std::string& step, std::int64_t times, const std::function<void(Round&)>& body) {
    return Loop(m_run, step, {times}).run(body);
}

std::vector<Json> Context::forEach(const std::string& step, std::int64_t times, int atOnce,
                                   const std::function<Json(std::int64_t)>& body) {
    return Loop(m_run, step, {times, atOnce, true})
        .run([&](Round& round) { round.state = body(round.number); })
        .state.items();
}

void Context::recall(const std::function<void()>& body) {
    m_run.recall(body);
}

bool Context::skips(const std::string& step) {
    return m_run.skips(step);
}

void Context::fail(const std::string& step, const std::string& reason) {
    m_run.failAt(step, reason);
}

} // namespace signalbox
