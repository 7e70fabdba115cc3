#pragma once

#include "models/common/background.h"
#include "signalbox/oversight/actions/operator.h"

namespace signalbox::console {

/// The engine's workers and its HTTP listener, inside the console. They start and stop in the background.
class LocalEngine : public QObject {
    Q_OBJECT
public:
    /// `keepAlive` is held until the workers have finished.
    LocalEngine(Operator actor, std::shared_ptr<void> keepAlive);
    ~LocalEngine() override;

    bool isRunning() const { return m_running; }
    bool isChanging() const { return m_job.isRunning(); }
    void start();
    /// Finishes the sends under way.
    void stop();

    /// A URL, or empty.
    const QString& listeningOn() const { return m_address; }
    /// Background work that starts listening and returns the URL, or throws. An empty address stops it.
    std::function<QString()> listener(const QString& address, const QString& token);

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    struct Parts;
    void setRunning(bool running);

    std::shared_ptr<Parts> m_parts;
    Job m_job;
    bool m_running = false;
    QString m_address;
};

} // namespace signalbox::console
