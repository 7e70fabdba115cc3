#include "signalbox/tasks/context.h"

#include "signalbox/tasks/execution_run.h"

namespace signalbox {

static std::optional<std::string> unlessEmpty(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

const ExecutionId& Context::executionId() const {
    return m_run.job().id;
}

const Json& Context::input() const {
    return m_run.input();
}

const Json& Context::metadata() const {
    return m_run.metadata();
}

std::optional<Event> Context::event() const {
    const Row details = m_run.details();
    if (details["event_id"].isNull())
        return std::nullopt;
    return Event{details["event_id"].id<EventId>(), details["event_name"].text(), input(), metadata(),
                 details["emitted_at"].timestamp()};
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
        m_run.endWith({.kind = ActionKind::Sleep, .span = toParameter(duration)});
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
        m_run.endWith(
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
    EventId id = EventId::generate();
    action.key = id.text();
    m_run.gather(std::move(action));
    return id;
}

std::string Context::deliver(const std::string& step, const Delivery& delivery) {
    if (const Json* done = m_run.enterStep(step, "deliver"))
        return done->text();
    StepAction action{.kind = ActionKind::Deliver,
                      .name = delivery.channel,
                      .value = &delivery.data,
                      .message = unlessEmpty(delivery.message)};
    if (!m_run.gathers())
        return m_run.recordNow(std::move(action)).text();
    const Row job = m_run.job().details();
    std::string key = (job["event_id"].isNull() ? executionId().text() : job["event_id"].text()) + ':' +
                      delivery.channel + ':' + job["task"].text() + '/' + m_run.step();
    action.key = key;
    m_run.gather(std::move(action));
    return key;
}

CallResult Context::call(const std::string& step, const Delivery& request, OnFailure onFailure) {
    const Json* done = m_run.enterStep(step, "call");
    const Json result = done ? *done
                             : m_run.awaitAnswer({.kind = ActionKind::Call,
                                                  .name = request.channel,
                                                  .value = &request.data,
                                                  .message = unlessEmpty(request.message),
                                                  .flag = onFailure == OnFailure::Continue});
    return {result["status"].text(),
            result["code"].isNull() ? std::nullopt : std::optional(static_cast<int>(result["code"].asInt())),
            result["reply"], result["error"].text(), result["effect_key"].text()};
}

Child Context::invoke(const std::string& step, const std::string& task, const Json& input) {
    const Json* done = m_run.enterStep(step, "invoke");
    const Json result = done ? *done : m_run.awaitAnswer({.kind = ActionKind::Invoke, .name = task, .value = &input});
    return {ExecutionId(result["id"].text()), result["result"]};
}

Round Context::repeat(const std::string& step, std::int64_t times, const std::function<void(Round&)>& body) {
    if (times < 0 || times > mostRounds)
        fail(step, "it would have " + std::to_string(times) + " rounds, and a loop has 0 to 10,000");
    Round round;
    if (const Json* last = m_run.enterStep(step, "loop"))
        round = {(*last)["round"].asInt(), (*last)["state"], (*last)["done"].asBool()};
    const std::string loop = m_run.step();
    while (!round.isLast) {
        std::vector<std::string> steps;
        if (round.number < times) {
            ++round.number;
            steps = m_run.runRound(round.number, times, [&] { body(round); });
        }
        round.isLast = round.isLast || round.number >= times;
        Json state{{"round", round.number}, {"done", round.isLast}};
        state.set("state", round.state);
        m_run.gather({.kind = ActionKind::Round, .value = &state, .steps = std::move(steps), .step = loop});
    }
    m_run.leaveStep();
    return round;
}

void Context::fail(const std::string& step, const std::string& reason) {
    m_run.failAt(step, reason);
}

} // namespace signalbox
