#include "models/session/session.h"

#include "models/common/wording.h"
#include "models/session/ssh_tunnel.h"
#include "signalbox/core/process_identity.h"
#include "signalbox/database/migrations.h"

namespace signalbox::console {
namespace {

constexpr qint64 quietRefreshMilliseconds = 4900;
constexpr qint64 silenceMilliseconds = 8000;

struct SchemaCheck {
    Session::State state = Session::State::Live;
    QString problem = {};
};

SchemaCheck checkSchemaOf(const Database& database) {
    try {
        requireCurrentSchema(database);
        return {};
    } catch (const SchemaMismatch& error) {
        return {Session::State::NeedsSchema, asSentence(error.what())};
    } catch (const Error& error) {
        // libpq gives no SQLSTATE for a failed login.
        const QString problem = asSentence(error.what());
        const bool login = problem.contains("authentication failed") || problem.contains("no password supplied");
        return {login ? Session::State::NeedsPassword : Session::State::Unreachable, problem};
    }
}

/// The last to let go of it may be the engine, in the background.
std::shared_ptr<SshTunnel> tunnelFor(const Profile& profile, const QString& url) {
    if (profile.bastion.isEmpty())
        return nullptr;
    return {new SshTunnel(profile.bastion, url),
            [](SshTunnel* tunnel) { runOnGuiThread([tunnel] { delete tunnel; }); }};
}

} // namespace

Session::Session(Profile profile, OpenedDatabase database, Pace pace)
    : m_profile(std::move(profile)), m_tunnel(tunnelFor(m_profile, database.url)),
      m_opened(m_tunnel ? OpenedDatabase{m_tunnel->url(), m_tunnel} : std::move(database)),
      m_actor(Database(m_opened.url.toStdString()), localOperatorName(),
              m_profile.readOnly ? Operator::Access::ReadOnly : Operator::Access::ReadWrite),
      m_reads(m_actor.forReading(), pace == Pace::Shown ? 2 : 0), m_pulseReads(m_actor.forReading(), 1),
      m_pulseLoader(m_pulseReads), m_engine(m_actor, m_opened.keepAlive) {
    // The engine lets go of it, after its workers have finished.
    m_opened.keepAlive.reset();
    connect(&m_pulseLoader, &Loader::failed, this,
            [this](const QString& message) { setState(m_wasEverLive ? State::Lost : State::Unreachable, message); });
    connect(&m_timer, &QTimer::timeout, this, &Session::onTimer);
    m_timer.start(pace == Pace::Shown ? 1000 : 5000);
    if (!m_tunnel) {
        checkSchema();
        return;
    }
    connect(m_tunnel.get(), &SshTunnel::changed, this, &Session::takeTunnel);
    takeTunnel();
}

void Session::takeTunnel() {
    if (m_tunnel->isUp()) {
        if (m_state != State::NeedsPassword)
            checkSchema();
        return;
    }
    m_pulseLoader.cancel();
    m_schemaCheck.abandon();
    if (m_tunnel->hasGivenUp())
        setState(State::Refused, m_tunnel->problem());
    else if (!m_tunnel->problem().isEmpty() && m_state != State::NeedsPassword)
        setState(m_wasEverLive ? State::Lost : State::Unreachable, m_tunnel->problem());
}

Health Session::health() const {
    if (m_state == State::Live)
        return Health::of(m_findings, m_pulse.workers > 0);
    return m_state == State::Connecting ? Health() : Health{Standing::Offline, m_problem};
}

Session::~Session() = default;

void Session::setPaused(bool paused) {
    m_paused = paused;
    Q_EMIT stateChanged();
    if (!paused)
        noteAction();
}

void Session::noteAction() {
    m_sinceRefresh.invalidate();
    Q_EMIT acted();
    if (m_state == State::Live)
        readPulse();
}

void Session::onTimer() {
    if (m_pulseLoader.isBusy()) {
        if (m_state == State::Live && m_sinceAsked.elapsed() > silenceMilliseconds)
            setState(State::Lost, "The database does not answer.");
    } else if (m_state == State::Live) {
        readPulse();
    } else if (m_state != State::NeedsPassword && !m_schemaCheck.isRunning() && (!m_tunnel || m_tunnel->isUp())) {
        // A wrong password is not tried again, which could lock the account.
        checkSchema();
    }
    Q_EMIT beat();
}

void Session::checkSchema() {
    m_schemaCheck.start([database = m_actor.forReading()](Progress&) { return checkSchemaOf(database); },
                        [this](const SchemaCheck& check) {
                            if (check.state == State::Live)
                                return readPulse();
                            const bool lost = check.state == State::Unreachable && m_wasEverLive;
                            setState(lost ? State::Lost : check.state, check.problem);
                        });
}

void Session::readPulse() {
    m_sinceAsked.start();
    m_pulseLoader.load(
        [](Reader& reader) {
            const Pulse pulse = readRow(reader, PulseQuery{}).value();
            const bool fits = pulse.schemaVersion == latestSchemaVersion();
            return std::pair(pulse, fits ? readRows(reader, FindingsQuery{}) : std::vector<FindingRow>());
        },
        [this](const auto& read) {
            m_findings = read.second;
            takePulse(read.first);
        });
}

void Session::takePulse(const Pulse& pulse) {
    if (pulse.installation != m_pulse.installation)
        rememberInstallation(m_profile.name, pulse.installation);
    if (pulse.schemaVersion != latestSchemaVersion())
        return setState(State::Lost, "The database's schema has changed.");
    const Pulse before = std::exchange(m_pulse, pulse);
    const bool isFirst = !std::exchange(m_wasEverLive, true);
    const bool wasLive = m_state == State::Live;
    m_clock.setDatabaseTime(toQDateTime(pulse.now));
    if (!m_paused)
        m_sinceData.start();
    setState(State::Live);
    if (wasLive && before.mayAct != pulse.mayAct)
        Q_EMIT stateChanged();
    if (isFirst && m_profile.isBuiltIn())
        m_engine.start();

    const bool due = !wasLive || before.activity != pulse.activity || !m_sinceRefresh.isValid() ||
                     m_sinceRefresh.elapsed() > quietRefreshMilliseconds;
    if (due && !m_paused) {
        m_sinceRefresh.start();
        Q_EMIT refreshDue();
    }
    Q_EMIT pulsed();
}

void Session::setState(State state, const QString& problem) {
    if (m_state == state && m_problem == problem)
        return;
    m_state = state;
    m_problem = problem;
    Q_EMIT stateChanged();
}

} // namespace signalbox::console
