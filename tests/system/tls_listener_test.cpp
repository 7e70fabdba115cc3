#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/http_client.h"
#include "tests/system/shell.h"

#include <QSslConfiguration>
#include <QWebSocket>

using namespace signalbox;
using namespace signalbox::test;

class TlsListenerTest : public QObject {
    Q_OBJECT

    static QString qt(const std::string& text) { return QString::fromStdString(text); }

    struct Listener {
        Listener() {
            replace("certificate.pem", first.certificateFile());
            replace("key.pem", first.keyFile());
            worker.emplace(ctlPath,
                           QStringList{"worker", "--listen", "127.0.0.1:0", "--open", "--tls-certificate",
                                       "certificate.pem", "--tls-key", "key.pem"},
                           usingDatabase(database, folder.path()));
            port = worker->awaitLog("listening on https:[^\n]*:(\\d+)\n");
        }
        void replace(const QString& name, const std::string& with) const {
            writtenFile(folder.filePath(name), fileContent(qt(with)));
        }
        bool takesAnEventFromWhoTrusts(const TestCertificate& trusted, const QByteArray& payload = "{}") const {
            return runProgram("curl",
                              {"--fail", "--noproxy", "*", "--cacert", qt(trusted.certificateFile()), "--json", "@-",
                               "https://127.0.0.1:" + port + "/v1/events/ping"},
                              {}, payload)
                       .status == 0;
        }

        TestDatabase database;
        QTemporaryDir folder;
        TestCertificate first;
        std::optional<Program> worker;
        QString port;
    };

private slots:
    void theCertificateIsReplacedWhileItRuns() {
        Listener listener;
        const TestCertificate second;
        QVERIFY(listener.takesAnEventFromWhoTrusts(listener.first, '"' + QByteArray(900'000, 'x') + '"'));
        QVERIFY(!listener.takesAnEventFromWhoTrusts(second));

        listener.replace("certificate.pem", second.certificateFile());
        for (const QDeadlineTimer reread(1500); !reread.hasExpired();)
            QVERIFY(listener.takesAnEventFromWhoTrusts(listener.first));
        QVERIFY(listener.takesAnEventFromWhoTrusts(listener.first));
        listener.worker->awaitLog("the former certificate stays in use: key.pem is not the key");
        listener.replace("key.pem", second.keyFile());
        QVERIFY(eventually([&] { return listener.takesAnEventFromWhoTrusts(second); }));
        QVERIFY(!listener.takesAnEventFromWhoTrusts(listener.first));
    }

    void plainHttpIsToldSoAndASilentClientHoldsUpNoOther() {
        const Listener listener;
        const HttpClient silent(listener.port.toInt());
        HttpClient plain(listener.port.toInt());
        plain.send(HttpClient::message("GET", "/healthz"));
        QCOMPARE(plain.reply()["detail"], "this port takes HTTPS");
        QVERIFY(listener.takesAnEventFromWhoTrusts(listener.first));
    }

    void aFeedIsServedOverIt() {
        const Listener listener;
        applyText(listener.database, "channels: {live: {kind: websocket}}\nroutes: {all: {event: ping, to: live}}");
        QWebSocket socket;
        QSslConfiguration configuration;
        configuration.setCaCertificates(QSslCertificate::fromPath(qt(listener.first.certificateFile())));
        socket.setSslConfiguration(configuration);
        QString frames;
        connect(&socket, &QWebSocket::textMessageReceived, [&](const QString& frame) { frames += frame; });
        socket.open(QUrl("wss://localhost:" + listener.port + "/v1/feeds/live?cursor=0"));
        QVERIFY(listener.takesAnEventFromWhoTrusts(listener.first, "\"over TLS\""));
        QVERIFY(eventually([&] { return frames.contains("over TLS"); }));
    }
};

SIGNALBOX_TEST(TlsListenerTest);
#include "tls_listener_test.moc"
