#pragma once

#include "models/reading/connection_string.h"

#include <QProcess>
#include <QTimer>

namespace signalbox::console {

/// The system's ssh, which forwards a loopback port to a database behind a bastion. It is started again when it drops,
/// and it ends with this object or with the process, however that ends. For the GUI thread.
class SshTunnel : public QObject {
    Q_OBJECT
public:
    /// `url` is the database as the bastion sees it.
    SshTunnel(QString bastion, const QString& url);
    ~SshTunnel() override;

    /// The connection string that leads through it. It keeps the host's name, which its certificate has.
    const QString& url() const { return m_url; }
    bool isUp() const { return m_isUp; }
    /// Why it is not up. Empty while the first try lasts.
    const QString& problem() const { return m_problem; }
    /// The bastion, or its key, was refused. More tries would not mend that, and could get this machine banned.
    bool hasGivenUp() const { return m_hasGivenUp; }

Q_SIGNALS:
    void changed();

private:
    void start();
    void takeOutput();
    void takeEnd();
    void giveUp(const QString& problem);

    QString m_bastion;
    QString m_url;
    QString m_localPort;
    QString m_target;
    QProcess m_ssh;
    QTimer m_restart;
    QString m_output;
    QString m_problem;
    int m_failuresInRow = 0;
    bool m_isUp = false;
    bool m_hasGivenUp = false;
};

} // namespace signalbox::console
