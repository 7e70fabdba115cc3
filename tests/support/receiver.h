#pragma once

#include "signalbox/core/time.h"

#include <QTemporaryDir>

#include <functional>
#include <map>
#include <memory>
#include <thread>
#include <vector>

namespace signalbox::test {

struct ReceivedRequest {
    std::string method;
    /// The path and the query.
    std::string target;
    /// By lower-case name.
    std::map<std::string, std::string> headers;
    std::string body;
    /// Counts the receiver's connections from 1.
    int connection = 0;

    /// Empty if there is no such header.
    std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

/// What a receiver does once it has read a whole request.
struct Answer {
    enum class Action { Reply, HangUp, Stall };

    int status = 200;
    std::string body = "ok";
    std::map<std::string, std::string> headers = {};
    Duration delay = {};
    Action action = Action::Reply;

    static Answer hangUp() { return {.action = Action::HangUp}; }
    /// Answers 200 at `Receiver::release`, and not before.
    static Answer stall() { return {.action = Action::Stall}; }
};

/// A self-signed certificate for 127.0.0.1 and localhost.
class TestCertificate {
public:
    TestCertificate();
    std::string certificateFile() const { return m_folder.filePath("certificate.pem").toStdString(); }
    std::string keyFile() const { return m_folder.filePath("key.pem").toStdString(); }

private:
    QTemporaryDir m_folder;
};

/// An HTTP/1.1 server on loopback, with keep-alive, on a thread of its own. It records every request and answers
/// 200 "ok" unless told otherwise. Its methods work from any thread.
class Receiver {
public:
    /// Runs on the receiver's thread.
    using Script = std::function<Answer(const ReceivedRequest&)>;

    /// With a certificate it speaks HTTPS. Port 0 is any free one.
    explicit Receiver(const TestCertificate* certificate = nullptr, int port = 0);
    ~Receiver();

    int port() const;
    std::string url(const std::string& path = "/") const;

    /// Queues the answer to one request. Queued answers come before the script.
    void answerNext(Answer answer);
    void answerAlways(const Answer& answer);
    void setScript(Script script);
    /// Answers the requests that are stalled now.
    void release();
    /// A channel's probes, which are OPTIONS requests, get 204 unless told otherwise. They are not among `requests`.
    void answerProbes(const Answer& answer);
    std::vector<ReceivedRequest> probes() const;
    /// Off, requests are only counted.
    void setRecording(bool recording);

    std::vector<ReceivedRequest> requests() const;
    int count() const;

private:
    class Server;
    /// It lives on the stack of `m_thread`.
    Server* m_server = nullptr;
    std::jthread m_thread;
};

/// A loopback port on which nothing listens just now.
int unusedPort();

} // namespace signalbox::test
