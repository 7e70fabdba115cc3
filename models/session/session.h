#pragma once

#include "models/common/clock.h"
#include "models/reading/read_pool.h"
#include "models/session/health.h"
#include "models/session/local_engine.h"
#include "models/session/profile.h"
#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/queries/status.h"

#include <QElapsedTimer>
#include <QTimer>

namespace signalbox::console {

class SshTunnel;

/// The console's connection to one database: whether it stands, and the beat to which pages refresh.
class Session : public QObject {
    Q_OBJECT
public:
    enum class State {
        Connecting,
        Live,
        /// It was live, and is being tried again.
        Lost,
        /// It has never been live, and is being tried again.
        Unreachable,
        NeedsPassword,
        NeedsSchema,
        /// Its bastion, or that one's key, was refused. It is not tried again.
        Refused,
    };
    /// One that no window shows is looked at every five seconds, and not every second.
    enum class Pace { Shown, Watched };

    Session(Profile profile, OpenedDatabase database, Pace pace = Pace::Shown);
    ~Session() override;

    const Profile& profile() const { return m_profile; }
    const Witness& witness() const { return m_opened.witness; }
    ReadPool& reads() { return m_reads; }
    Clock& clock() { return m_clock; }
    LocalEngine& engine() { return m_engine; }
    const Operator& actor() const { return m_actor; }

    State state() const { return m_state; }
    /// Why it is not live.
    const QString& problem() const { return m_problem; }
    const Pulse& pulse() const { return m_pulse; }
    /// Up to date also while the pages are paused.
    Health health() const;
    /// In milliseconds.
    qint64 dataAge() const { return m_sinceData.isValid() ? m_sinceData.elapsed() : 0; }

    bool isReadOnly() const { return m_profile.readOnly || !m_pulse.mayAct; }
    bool canAct() const { return m_state == State::Live && !isReadOnly(); }

    /// While paused, pages keep what they show. The connection is still watched.
    bool isPaused() const { return m_paused; }
    void setPaused(bool paused);

    /// Call after an action, so that its result shows at once.
    void noteAction();

Q_SIGNALS:
    void stateChanged();
    /// Once a second while it is shown, connected or not.
    void beat();
    /// What is on screen should be read again: each second while something happens, else every five.
    void refreshDue();
    void pulsed();
    void acted();

private:
    void onTimer();
    void checkSchema();
    void readPulse();
    void takePulse(const Pulse& pulse);
    void takeTunnel();
    void setState(State state, const QString& problem = {});

    Profile m_profile;
    /// Null without a bastion.
    std::shared_ptr<SshTunnel> m_tunnel;
    OpenedDatabase m_opened;
    Operator m_actor;
    ReadPool m_reads;
    /// Apart from the pages' readers, so that a slow query does not look like a lost connection.
    ReadPool m_pulseReads;
    Loader m_pulseLoader;
    Job m_schemaCheck;
    Clock m_clock;
    LocalEngine m_engine;
    QTimer m_timer;

    State m_state = State::Connecting;
    QString m_problem;
    Pulse m_pulse;
    std::vector<FindingRow> m_findings;
    bool m_wasEverLive = false;
    bool m_paused = false;
    QElapsedTimer m_sinceAsked;
    QElapsedTimer m_sinceRefresh;
    QElapsedTimer m_sinceData;
};

} // namespace signalbox::console
