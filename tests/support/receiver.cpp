#include "tests/support/receiver.h"

#include "signalbox/worker/event_flag.h"

#include <QEventLoop>
#include <QFile>
#include <QPointer>
#include <QProcess>
#include <QSocketNotifier>
#include <QSslKey>
#include <QSslSocket>
#include <QTcpServer>
#include <QTimer>

#include <deque>
#include <future>
#include <mutex>
#include <optional>

namespace signalbox::test {
namespace {

/// Takes one whole request off the front of `buffer`, if there is one.
std::optional<ReceivedRequest> takeRequest(QByteArray& buffer) {
    const qsizetype headEnd = buffer.indexOf("\r\n\r\n");
    if (headEnd < 0)
        return std::nullopt;
    QByteArrayList lines = buffer.left(headEnd).split('\n');
    const QByteArrayList start = lines.takeFirst().split(' ');
    ReceivedRequest request;
    request.method = start.value(0).toStdString();
    request.target = start.value(1).toStdString();
    for (const QByteArray& line : lines) {
        const qsizetype colon = line.indexOf(':');
        request.headers[line.left(colon).toLower().toStdString()] = line.mid(colon + 1).trimmed().toStdString();
    }
    const qsizetype length = std::atoll(request.header("content-length").c_str());
    if (buffer.size() < headEnd + 4 + length)
        return std::nullopt;
    request.body.assign(buffer.constData() + headEnd + 4, length);
    buffer.remove(0, headEnd + 4 + length);
    return request;
}

void carryOut(const Answer& answer, QTcpSocket& socket) {
    if (answer.action == Answer::Action::HangUp)
        return socket.disconnectFromHost();
    std::string reply = "HTTP/1.1 " + std::to_string(answer.status) + " Scripted\r\n";
    for (const auto& [name, value] : answer.headers)
        reply.append(name).append(": ").append(value).append("\r\n");
    const std::string body = answer.status == 204 ? "" : answer.body;
    reply += "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
    socket.write(reply.data(), std::ssize(reply));
    socket.flush();
}

} // namespace

TestCertificate::TestCertificate() {
    QProcess openssl;
    openssl.setWorkingDirectory(m_folder.path());
    openssl.start("openssl", QString("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
                                     "-keyout key.pem -out certificate.pem -subj /CN=localhost "
                                     "-addext subjectAltName=IP:127.0.0.1,DNS:localhost")
                                 .split(' '));
    if (!openssl.waitForFinished(60'000) || openssl.exitCode() != 0)
        throw std::runtime_error("openssl made no certificate: " + openssl.readAllStandardError().toStdString());
}

class Receiver::Server : public QTcpServer {
public:
    enum class Order { Release, Stop };

    Server(const TestCertificate* files, int wantedPort, QEventLoop& loop) {
        if (files) {
            QFile keyFile(QString::fromStdString(files->keyFile()));
            keyFile.open(QIODevice::ReadOnly);
            m_key = QSslKey(&keyFile, QSsl::Ec);
            m_certificate = QSslCertificate::fromPath(QString::fromStdString(files->certificateFile())).at(0);
        }
        setListenBacklogSize(1024);
        if (!listen(QHostAddress::LocalHost, static_cast<quint16>(wantedPort)))
            throw std::runtime_error("the receiver cannot listen: " + errorString().toStdString());
        port = serverPort();
        isSecure = files != nullptr;
        connect(&m_notifier, &QSocketNotifier::activated, this, [this, &loop] { obey(loop); });
    }

    void ask(Order order) {
        const std::lock_guard lock(mutex);
        m_order = order;
        m_asked.raise();
    }

    bool isSecure = false;
    int port = 0;

    std::mutex mutex;
    std::deque<Answer> queued;
    Script script;
    std::vector<ReceivedRequest> requests;
    Answer probeAnswer{204};
    std::vector<ReceivedRequest> probes;
    bool recording = true;
    int count = 0;

private:
    void obey(QEventLoop& loop) {
        const std::lock_guard lock(mutex);
        m_asked.lower();
        if (m_order == Order::Stop)
            return loop.quit();
        for (const QPointer<QTcpSocket>& socket : std::exchange(m_stalled, {})) {
            if (socket)
                carryOut({}, *socket);
        }
    }

    void incomingConnection(qintptr descriptor) override {
        QTcpSocket* socket = m_certificate.isNull() ? new QTcpSocket(this) : new QSslSocket(this);
        socket->setSocketDescriptor(descriptor);
        if (auto* secure = qobject_cast<QSslSocket*>(socket)) {
            secure->setLocalCertificate(m_certificate);
            secure->setPrivateKey(m_key);
            secure->setPeerVerifyMode(QSslSocket::VerifyNone);
            secure->startServerEncryption();
        }
        connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        connect(socket, &QTcpSocket::readyRead, socket,
                [this, socket, number = ++m_connections, buffer = QByteArray()]() mutable {
                    buffer += socket->readAll();
                    while (auto request = takeRequest(buffer)) {
                        request->connection = number;
                        serve(*request, socket);
                    }
                });
    }

    void serve(const ReceivedRequest& request, QTcpSocket* socket) {
        std::unique_lock lock(mutex);
        if (request.method == "OPTIONS") {
            probes.push_back(request);
            return carryOut(probeAnswer, *socket);
        }
        ++count;
        if (recording)
            requests.push_back(request);
        Answer answer;
        const Script current = queued.empty() ? script : Script();
        if (!queued.empty()) {
            answer = queued.front();
            queued.pop_front();
        }
        lock.unlock();
        if (current)
            answer = current(request);

        if (answer.action == Answer::Action::Stall)
            m_stalled.emplace_back(socket);
        else if (answer.delay > Duration::zero())
            QTimer::singleShot(answer.delay, socket, [answer, socket] { carryOut(answer, *socket); });
        else
            carryOut(answer, *socket);
    }

    QSslCertificate m_certificate;
    QSslKey m_key;
    std::vector<QPointer<QTcpSocket>> m_stalled;
    int m_connections = 0;
    Order m_order = Order::Release;
    EventFlag m_asked;
    QSocketNotifier m_notifier{m_asked.descriptor(), QSocketNotifier::Read};
};

// Qt's objects live and die on the one thread, and no call is queued to it: ThreadSanitizer cannot see Qt's locks.
Receiver::Receiver(const TestCertificate* certificate, int port) {
    std::promise<Server*> started;
    std::future<Server*> server = started.get_future();
    m_thread = std::jthread([certificate, port, started = std::move(started)]() mutable {
        try {
            QEventLoop loop;
            Server running(certificate, port, loop);
            started.set_value(&running);
            loop.exec();
        } catch (const std::runtime_error&) {
            started.set_exception(std::current_exception());
        }
    });
    m_server = server.get();
}

Receiver::~Receiver() {
    m_server->ask(Server::Order::Stop);
}

int Receiver::port() const {
    return m_server->port;
}

std::string Receiver::url(const std::string& path) const {
    return (m_server->isSecure ? "https://127.0.0.1:" : "http://127.0.0.1:") + std::to_string(port()) + path;
}

void Receiver::answerNext(Answer answer) {
    const std::lock_guard lock(m_server->mutex);
    m_server->queued.push_back(std::move(answer));
}

void Receiver::answerAlways(const Answer& answer) {
    setScript([answer](const ReceivedRequest&) { return answer; });
}

void Receiver::setScript(Script script) {
    const std::lock_guard lock(m_server->mutex);
    m_server->script = std::move(script);
}

void Receiver::release() {
    m_server->ask(Server::Order::Release);
}

void Receiver::answerProbes(const Answer& answer) {
    const std::lock_guard lock(m_server->mutex);
    m_server->probeAnswer = answer;
}

std::vector<ReceivedRequest> Receiver::probes() const {
    const std::lock_guard lock(m_server->mutex);
    return m_server->probes;
}

void Receiver::setRecording(bool recording) {
    const std::lock_guard lock(m_server->mutex);
    m_server->recording = recording;
}

std::vector<ReceivedRequest> Receiver::requests() const {
    const std::lock_guard lock(m_server->mutex);
    return m_server->requests;
}

int Receiver::count() const {
    const std::lock_guard lock(m_server->mutex);
    return m_server->count;
}

int unusedPort() {
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

} // namespace signalbox::test
