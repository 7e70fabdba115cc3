#include "app/demo/demo_receivers.h"

#include "app/demo/receiver_log.h"
#include "app/demo/slow_day.h"

#include <QHash>
#include <QJsonDocument>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace signalbox::console {
namespace {

constexpr qint64 largestDemoRequest = 4 * maxPayloadBytes;

struct DemoRequest {
    QByteArray channel;
    /// The query of its URL, by which an incident tells the receiver how to misbehave.
    QByteArray mishap;
    QByteArray messageId;
    QByteArray body;
    bool isProbe = false;
};

struct DemoResponse {
    Handling handling = Handling::Answered;
    QByteArray status = "200 OK";
    QByteArray body = "ok";
};

std::optional<DemoRequest> takeRequest(QTcpSocket& socket) {
    const QByteArray bytes = socket.peek(largestDemoRequest);
    const qsizetype headEnd = bytes.indexOf("\r\n\r\n");
    if (headEnd < 0)
        return std::nullopt;
    const QByteArrayList lines = bytes.left(headEnd).split('\n');
    QHash<QByteArray, QByteArray> headers;
    for (const QByteArray& line : lines)
        headers.insert(line.left(line.indexOf(':')).toLower(), line.mid(line.indexOf(':') + 1).trimmed());
    const qsizetype length = headers.value("content-length").toUInt();
    if (bytes.size() < headEnd + 4 + length)
        return std::nullopt;
    socket.skip(headEnd + 4 + length);
    const QByteArrayList target = lines.first().split(' ').value(1).split('/').last().split('?');
    return DemoRequest{target.first(), target.value(1), headers.value("webhook-id"), bytes.mid(headEnd + 4, length),
                       bytes.startsWith("OPTIONS")};
}

/// An overloaded receiver takes three requests in five, the first and the last among them, and answers none.
bool isLost(const DemoRequest& request) {
    if (request.mishap != "overloaded")
        return false;
    const int number = QJsonDocument::fromJson(request.body)["data"]["number"].toInt();
    return number % 5 == 2 || number % 5 == 4;
}

class DemoServer : public QTcpServer {
public:
    explicit DemoServer(Database database) : m_database(std::move(database)) {
        setListenBacklogSize(1024);
        connect(this, &QTcpServer::newConnection, this, [this] {
            while (QTcpSocket* socket = nextPendingConnection()) {
                connect(socket, &QTcpSocket::readyRead, this, [this, socket] { serve(*socket); });
                connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
            }
        });
    }

private:
    // The first mishaps come early, so that there is something to decide within seconds. Then they are rare.
    DemoResponse responseTo(const DemoRequest& request) {
        if (request.mishap == "overloaded")
            return {Handling::Stalled};
        if (request.mishap == "expired")
            return {Handling::Refused, "401 Unauthorized",
                    R"({"error":"token expired","request":")" + request.messageId.right(12) + "\"}"};
        const int number = ++m_counts[request.channel];
        if (request.channel == "fraud-check")
            return {Handling::Answered, "200 OK", number % 20 == 3 ? R"({"score": 80})" : R"({"score": 5})"};
        if (request.channel == "billing-hook" && (number == 2 || number % 150 == 9))
            return {Handling::HungUp};
        if (request.channel == "warehouse-hook" && number % 200 == 3)
            return {Handling::Stalled};
        if (request.channel == "warehouse-hook" && number % 40 == 5)
            return {Handling::Refused, "429 Too Many Requests", "slow down"};
        if (request.channel == "warehouse-hook" && number % 300 == 7)
            return {Handling::Refused, "422 Unprocessable Content", R"({"error":"no such shelf"})"};
        return {};
    }

    void serve(QTcpSocket& socket) {
        const std::optional<DemoRequest> request = takeRequest(socket);
        if (request && request->isProbe)
            socket.write("HTTP/1.1 204 No Content\r\n\r\n");
        if (!request || request->isProbe || isLost(*request))
            return;
        DemoResponse response = responseTo(*request);
        Duration delay{};
        try {
            ReceivedRow logged;
            logged.channel = request->channel.toStdString();
            logged.messageId = request->messageId.toStdString();
            logged.handling = response.handling;
            logged.body = request->body.toStdString();
            logRequest(m_database, logged);
            delay = delayOfReceiver(m_database, logged.channel);
        } catch (const Error&) {
            response = {Handling::Refused, "429 Too Many Requests", "the log cannot be written"};
        }
        if (response.handling == Handling::HungUp)
            socket.disconnectFromHost();
        else if (response.handling != Handling::Stalled)
            QTimer::singleShot(delay, &socket, [&socket, response] {
                socket.write("HTTP/1.1 " + response.status + "\r\nContent-Length: " +
                             QByteArray::number(response.body.size()) + "\r\n\r\n" + response.body);
            });
    }

    Database m_database;
    QHash<QByteArray, int> m_counts;
};

} // namespace

DemoReceivers::DemoReceivers(const Database& database) {
    auto server = std::make_unique<DemoServer>(database);
    server->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, server.get(), &QObject::deleteLater);
    m_thread.start();
    DemoServer* listener = server.release();
    QMetaObject::invokeMethod(
        listener, [&] { m_port = listener->listen(QHostAddress::LocalHost) ? listener->serverPort() : 0; },
        Qt::BlockingQueuedConnection);
    if (m_port == 0) {
        m_thread.quit();
        m_thread.wait();
        throw Error("the demo's receivers cannot listen on loopback");
    }
}

DemoReceivers::~DemoReceivers() {
    m_thread.quit();
    m_thread.wait();
}

} // namespace signalbox::console
