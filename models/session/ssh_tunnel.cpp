#include "models/session/ssh_tunnel.h"

#include "models/common/wording.h"
#include "signalbox/core/errors.h"

#include <QTcpServer>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace signalbox::console {
namespace {

const QString readyWord = "signalbox-tunnel-is-up";

QString freeLoopbackPort() {
    QTcpServer probe;
    return probe.listen(QHostAddress::LocalHost) ? QString::number(probe.serverPort())
                                                 : throw Error("no loopback port is free");
}

/// On the command line, these win over ~/.ssh/config.
QStringList fixedOptions() {
    QStringList arguments{"-N", "-T"};
    for (const QString& option : QStringList{
             // Nobody could answer a question, and no key is accepted without one.
             "BatchMode=yes", "StrictHostKeyChecking=yes", "NoHostAuthenticationForLocalhost=no",
             // A shared or forked connection would outlive the console.
             "ControlMaster=no", "ControlPath=none", "ForkAfterAuthentication=no",
             // A forwarding of the user's own may be in use by their other session.
             "ExitOnForwardFailure=no", "ClearAllForwardings=no", "ConnectTimeout=10", "ServerAliveInterval=5",
             "ServerAliveCountMax=3", "LogLevel=INFO", "PermitLocalCommand=yes", "LocalCommand=echo " + readyWord})
        arguments << "-o" << option;
    return arguments;
}

} // namespace

SshTunnel::SshTunnel(QString bastion, const QString& url) : m_bastion(std::move(bastion)), m_url(url) {
    try {
        ConnectionOptions options = parseConnectionString(url);
        const ConnectionTarget target = targetOf(options);
        if (options.value("host").contains(',') || options.value("hostaddr").contains(','))
            throw InvalidInput("a tunnel leads to one host, and the connection string has several");
        const bool isBastionItself = target.host.isEmpty() || target.host.startsWith('/');
        const QString host = isBastionItself ? "localhost" : target.host;
        m_target = '[' + options.value("hostaddr", host) + "]:" + (target.port.isEmpty() ? "5432" : target.port);
        m_localPort = freeLoopbackPort();
        options.insert({{"host", host}, {"hostaddr", "127.0.0.1"}, {"port", m_localPort}});
        // ~/.pgpass goes by the port, which is another now.
        if (!target.password.isEmpty())
            options.insert("password", target.password);
        m_url = toConnectionString(options);
    } catch (const Error& mistake) {
        giveUp(asSentence(mistake.what()));
        return;
    }
    m_ssh.setProcessChannelMode(QProcess::MergedChannels);
    m_ssh.setStandardInputFile(QProcess::nullDevice());
    m_ssh.setChildProcessModifier([parent = getpid()] {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(1);
        // Without the terminal, on which the ssh of a ProxyJump would ask.
        setsid();
    });
    m_restart.setSingleShot(true);
    connect(&m_restart, &QTimer::timeout, this, &SshTunnel::start);
    connect(&m_ssh, &QProcess::readyRead, this, &SshTunnel::takeOutput);
    connect(&m_ssh, &QProcess::finished, this, &SshTunnel::takeEnd);
    connect(&m_ssh, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            giveUp("The program ssh cannot be started. Install OpenSSH's client.");
    });
    start();
}

SshTunnel::~SshTunnel() {
    m_ssh.disconnect(this);
    m_ssh.kill();
    m_ssh.waitForFinished();
}

void SshTunnel::start() {
    m_output.clear();
    m_ssh.start("ssh", fixedOptions() << "-L"
                                      << "127.0.0.1:" + m_localPort + ':' + m_target << "--" << m_bastion);
}

void SshTunnel::takeOutput() {
    m_output = (m_output + QString::fromLocal8Bit(m_ssh.readAll())).right(4000);
    if (m_isUp || !m_output.contains(readyWord))
        return;
    // Whoever has the port now must not get the password.
    if (m_output.contains("cannot listen to port: " + m_localPort))
        return m_ssh.kill();
    m_output.clear();
    m_isUp = true;
    m_failuresInRow = 0;
    m_problem.clear();
    Q_EMIT changed();
}

void SshTunnel::takeEnd() {
    const bool wasUp = std::exchange(m_isUp, false);
    const QString said = m_output.remove(readyWord).trimmed().section('\n', -2).simplified();
    if (m_output.contains("HOST IDENTIFICATION HAS CHANGED"))
        return giveUp("The host key of " + m_bastion +
                      " has changed, so someone may be listening in. Ask its "
                      "administrator, and only then remove the old key with ssh-keygen -R.");
    if (m_output.contains("Host key verification failed"))
        return giveUp("The host key of " + m_bastion + " is not known. Run ssh " + m_bastion +
                      " once in a terminal, and check the fingerprint that it shows.");
    if (m_output.contains("Permission denied"))
        return giveUp(m_bastion + " does not let you in: " + said +
                      " The console uses your agent and keys, and cannot ask for a password.");
    m_problem = (wasUp ? "The tunnel through " + m_bastion + " has dropped. "
                       : "There is no tunnel through " + m_bastion + ". ") +
                said;
    m_restart.start(std::chrono::seconds(std::min(1 << std::min(m_failuresInRow++, 5), 30)));
    Q_EMIT changed();
}

void SshTunnel::giveUp(const QString& problem) {
    m_problem = problem;
    m_hasGivenUp = true;
    Q_EMIT changed();
}

} // namespace signalbox::console
