#include "signalbox/worker/worker.h"

#include "signalbox/core/log.h"
#include "signalbox/core/process_identity.h"
#include "signalbox/database/migrations.h"
#include "signalbox/definitions/event_definition.h"
#include "signalbox/effects/delivery_service.h"
#include "signalbox/effects/verify_service.h"
#include "signalbox/maintenance/maintenance_service.h"
#include "signalbox/match/matcher_service.h"
#include "signalbox/tasks/task_services.h"
#include "signalbox/tracing/span_service.h"
#include "signalbox/worker/heartbeat_service.h"
#include "signalbox/worker/notification_listener.h"
#include "signalbox/worker/service_group.h"
#include "signalbox/workflows/workflow.h"

#include <unistd.h>

#include <csignal>
#include <utility>

namespace signalbox {
namespace {

/// Raises a flag on SIGINT and SIGTERM for as long as it lives.
class StopSignals {
public:
    explicit StopSignals(const EventFlag& flag) {
        raised = &flag;
        struct sigaction action {};
        action.sa_handler = [](int) { raised.load()->raise(); };
        action.sa_flags = SA_RESTART;
        sigaction(SIGINT, &action, &m_interrupt);
        sigaction(SIGTERM, &action, &m_terminate);
    }
    ~StopSignals() {
        sigaction(SIGINT, &m_interrupt, nullptr);
        sigaction(SIGTERM, &m_terminate, nullptr);
    }

private:
    static inline std::atomic<const EventFlag*> raised = nullptr;
    struct sigaction m_interrupt {};
    struct sigaction m_terminate {};
};

} // namespace

struct Worker::State {
    State(Database database, WorkerOptions options)
        : database(std::move(database)), options(std::move(options)), tasks(this->database, workflowTask) {}

    void start(bool untilDrained);
    void stop();
    void workUntilAskedToStop(bool untilDrained);
    void workWheneverPossible();
    bool hasFailed();
    void requireStopped() const;

    Database database;
    /// The part of it that the running services use.
    std::optional<Database> share;
    WorkerOptions options;
    TaskRegistry tasks;
    EventFlag stopRequest;
    std::mutex fatalMutex;
    std::exception_ptr fatal;
    std::unique_ptr<ServiceGroup> services;
    std::unique_ptr<NotificationListener> listener;
};

void Worker::State::requireStopped() const {
    if (services)
        throw std::logic_error("the worker is running");
    requireCurrentSchema(database);
    // Every service would fail, log and try again for ever.
    if (!database.query("select has_table_privilege('signalbox.workers', 'insert')").value().boolean())
        throw PermissionDenied("permission denied: a worker connects as the role that owns the schema signalbox");
}

void Worker::State::start(bool untilDrained) {
    requireStopped();
    share = database.share(options.connections - 1);
    const auto troubles = std::make_shared<Troubles>(*share);
    auto group = std::make_unique<ServiceGroup>(troubles, [this](std::exception_ptr error) {
        const std::lock_guard lock(fatalMutex);
        fatal = std::move(error);
    });
    const std::string id = fmt::format("{}:{}:{}", hostName(), getpid(), newUuid().substr(28));
    WorkerContext context{*share,          id, [all = group.get()] { all->wakeAll(); }, {}, troubles, untilDrained,
                          options.standIns};
    auto heartbeat = std::make_unique<HeartbeatService>(context, tasks.names(), options);
    context.reportProblems = [to = heartbeat.get()](Json problems) { to->setProblems(std::move(problems)); };
    heartbeat->testify();
    // A rehearsal starts its worker at each move of the clock. Nobody watches it, and nobody else gives it work.
    const bool isRehearsal = options.standIns != nullptr;
    if (isRehearsal)
        context.reportProblems = [](const Json&) {};
    else
        heartbeat->announce();
    auto matcher = std::make_unique<MatcherService>(context);
    const auto wakeMatcher = [service = matcher.get()] { service->wake(); };
    group->add(std::move(matcher));
    for (auto& service : makeTaskServices(
             context, {options.queues, options.concurrency, options.lease, options.connections - 3}, tasks))
        group->add(std::move(service));
    if (options.deliver)
        group->add(makeDeliveryService(context));
    if (options.deliver && !isRehearsal)
        group->add(makeVerifyService(context));
    group->add(std::make_unique<MaintenanceService>(context));
    if (auto spans = isRehearsal ? nullptr : makeSpanService(context))
        group->add(std::move(spans));
    if (!isRehearsal)
        group->add(std::move(heartbeat));

    group->start(untilDrained ? std::function<void()>([this] { stopRequest.raise(); }) : nullptr);
    services = std::move(group);
    if (isRehearsal)
        return;
    listener = std::make_unique<NotificationListener>(database.url(), context.wakeAll, wakeMatcher);
    log::info("worker {} started", id);
}

void Worker::State::stop() {
    if (!services)
        return;
    const EventFlag stopped;
    std::thread watchdog([&] {
        while (!stopped.wait(std::chrono::milliseconds(200)))
            share->cutOff(std::chrono::seconds(3));
    });
    listener.reset();
    services.reset();
    stopped.raise();
    watchdog.join();
}

bool Worker::State::hasFailed() {
    const std::lock_guard lock(fatalMutex);
    return fatal != nullptr;
}

void Worker::State::workUntilAskedToStop(bool untilDrained) {
    start(untilDrained);
    while (!stopRequest.wait(std::chrono::milliseconds(500)) && !hasFailed()) {
    }
    stop();
    if (fatal)
        std::rethrow_exception(std::exchange(fatal, nullptr));
    stopRequest.lower();
}

void Worker::State::workWheneverPossible() {
    std::string reported;
    const auto waitFor = [&](const Error& cause) {
        if (std::exchange(reported, cause.what()) != cause.what())
            log::warn("the worker waits for its database: {}", cause.what());
    };
    do {
        try {
            return workUntilAskedToStop(false);
        } catch (const DatabaseUnavailable& error) {
            waitFor(error);
        } catch (const SchemaMismatch& error) {
            waitFor(error);
        }
    } while (!stopRequest.wait(std::chrono::seconds(1)));
    stopRequest.lower();
}

Worker::Worker(Database database, WorkerOptions options)
    : m_state(std::make_unique<State>(std::move(database), std::move(options))) {
    if (m_state->options.concurrency < 1 || m_state->options.concurrency > 1000)
        throw InvalidInput("a worker's concurrency is between 1 and 1000", "concurrency");
    if (m_state->options.connections < 4)
        throw InvalidInput("a worker needs at least 4 connections", "connections");
    if (m_state->options.lease < std::chrono::milliseconds(100))
        throw InvalidInput("a worker's lease is at least 100ms", "lease");
}

Worker::~Worker() {
    stop();
}

void Worker::define(const EventDefinition& event) {
    m_state->requireStopped();
    m_state->database.query("select signalbox.define_event($1, $2)", event.name, compileEvent(event));
}

void Worker::define(Task task) {
    m_state->requireStopped();
    m_state->tasks.define(std::move(task));
}

void Worker::start() {
    m_state->start(false);
}

void Worker::stop() {
    m_state->stop();
}

void Worker::drain() {
    m_state->workUntilAskedToStop(true);
}

void Worker::run() {
    const StopSignals signals(m_state->stopRequest);
    if (m_state->options.outlastsItsDatabase)
        m_state->workWheneverPossible();
    else
        m_state->workUntilAskedToStop(false);
}

void Worker::requestStop() {
    m_state->stopRequest.raise();
}

} // namespace signalbox
