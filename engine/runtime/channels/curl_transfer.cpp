#include "signalbox/channels/curl_transfer.h"

#include "signalbox/core/process_identity.h"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace signalbox {
namespace {

/// `Retry-After` as seconds or as a date. libcurl's own reading cannot tell 0 from none.
std::optional<Duration> retryAfterOf(CURL* handle) {
    curl_header* header = nullptr;
    if (curl_easy_header(handle, "Retry-After", 0, CURLH_HEADER, -1, &header) != CURLHE_OK)
        return std::nullopt;
    const std::string value = header->value;
    if (!value.empty() && std::isdigit(static_cast<unsigned char>(value[0])) != 0 &&
        value.find_first_not_of("0123456789.") == std::string::npos)
        return std::chrono::seconds(std::min(std::strtoll(value.c_str(), nullptr, 10), 1'000'000'000LL));
    const std::time_t date = curl_getdate(value.c_str(), nullptr);
    if (date < 0)
        return std::nullopt;
    return std::chrono::seconds(std::max<std::time_t>(date - std::time(nullptr), 0));
}

/// In TLS 1.3 a server judges the client's certificate after the client has begun to write. It has then read nothing.
bool refusesCertificate(std::string_view detail) {
    constexpr std::array alerts{"alert certificate", "alert bad certificate", "alert unsupported certificate",
                                "alert unknown ca"};
    return std::ranges::any_of(alerts, [&](const char* alert) { return detail.find(alert) != std::string_view::npos; });
}

} // namespace

CurlTransfer::CurlTransfer() : m_handle(curl_easy_init()) {
    if (!m_handle)
        throw std::bad_alloc();
}

CurlTransfer::~CurlTransfer() {
    curl_easy_cleanup(m_handle);
    curl_slist_free_all(m_list);
}

CurlTransfer& CurlTransfer::of(CURL* handle) {
    void* self = nullptr;
    curl_easy_getinfo(handle, CURLINFO_PRIVATE, &self);
    return *static_cast<CurlTransfer*>(self);
}

void CurlTransfer::prepare(Transfer transfer) {
    curl_easy_reset(m_handle);
    curl_slist_free_all(std::exchange(m_list, nullptr));
    m_transfer = std::move(transfer);
    m_reply = {};
    result.reset();
    m_requestsBegun = 0;
    m_mailBytesGiven = 0;
    m_detail[0] = '\0';

    const Request& request = m_transfer.request;
    // Not CURLOPT_TIMEOUT: libcurl looks at the clock before it looks at the socket.
    m_deadline = SendClock::now() + request.timeout;
    curl_easy_setopt(m_handle, CURLOPT_PRIVATE, this);
    curl_easy_setopt(m_handle, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(m_handle, CURLOPT_ERRORBUFFER, m_detail.data());
    curl_easy_setopt(m_handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(m_handle, CURLOPT_PREREQFUNCTION, beforeRequest);
    curl_easy_setopt(m_handle, CURLOPT_PREREQDATA, this);
    curl_easy_setopt(m_handle, CURLOPT_WRITEFUNCTION, takeBody);
    curl_easy_setopt(m_handle, CURLOPT_WRITEDATA, this);
    // Giving up on a name lookup must not wait for the resolver.
    curl_easy_setopt(m_handle, CURLOPT_QUICK_EXIT, 1L);
    if (request.bypassProxy)
        curl_easy_setopt(m_handle, CURLOPT_PROXY, "");
    if (!request.caFile.empty()) {
        curl_easy_setopt(m_handle, CURLOPT_CAINFO, request.caFile.c_str());
        curl_easy_setopt(m_handle, CURLOPT_CAPATH, nullptr);
        // The file may be replaced, and libcurl would keep what it has read for a day.
        curl_easy_setopt(m_handle, CURLOPT_CA_CACHE_TIMEOUT, 1L);
    } else if (static const char* const authorities = std::getenv("SSL_CERT_FILE"); authorities) {
        curl_easy_setopt(m_handle, CURLOPT_CAINFO, authorities);
    }
    if (const ClientCertificate& own = request.certificate; !own.file.empty()) {
        curl_easy_setopt(m_handle, CURLOPT_SSLCERT, own.file.c_str());
        curl_easy_setopt(m_handle, CURLOPT_SSLKEY, (own.keyFile.empty() ? own.file : own.keyFile).c_str());
        // Also when it is empty: OpenSSL would ask for it on the terminal.
        curl_easy_setopt(m_handle, CURLOPT_KEYPASSWD, own.password.c_str());
    }
    if (request.mail)
        prepareMail();
    else
        prepareHttp();
}

void CurlTransfer::addToList(const std::string& line) {
    if (curl_slist* longer = curl_slist_append(m_list, line.c_str()))
        m_list = longer;
}

void CurlTransfer::prepareHttp() {
    static const std::string userAgent = "Signalbox/" + std::string(version());
    const Request& request = m_transfer.request;
    const bool hasBody = request.method != "GET" && request.method != "OPTIONS";
    if (hasBody)
        addToList("Content-Type: " + request.contentType);
    // libcurl sends again after a 417 to "Expect: 100-continue".
    addToList("Expect:");
    for (const std::string& header : request.headers) {
        // libcurl leaves out a header without a value, unless it ends in a semicolon.
        const std::size_t colon = header.find(':');
        addToList(header.find_first_not_of(" \t", colon + 1) == std::string::npos ? header.substr(0, colon) + ';'
                                                                                  : header);
    }
    curl_easy_setopt(m_handle, CURLOPT_HTTPHEADER, m_list);
    curl_easy_setopt(m_handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(m_handle, CURLOPT_USERAGENT, userAgent.c_str());
    // One lost HTTP/2 connection would leave all of its requests unclear.
    curl_easy_setopt(m_handle, CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
    // A receiver may close an idle connection just as it is reused, which costs an ambiguous effect.
    curl_easy_setopt(m_handle, CURLOPT_MAXAGE_CONN, 1L);
    if (request.method != "POST" && request.method != "GET")
        curl_easy_setopt(m_handle, CURLOPT_CUSTOMREQUEST, request.method.c_str());
    if (!hasBody)
        return;
    curl_easy_setopt(m_handle, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
    curl_easy_setopt(m_handle, CURLOPT_POSTFIELDS, request.body.c_str());
}

void CurlTransfer::prepareMail() {
    const Request& request = m_transfer.request;
    const MailEnvelope& mail = *request.mail;
    for (const std::string& recipient : mail.to)
        addToList(recipient);
    curl_easy_setopt(m_handle, CURLOPT_MAIL_RCPT, m_list);
    curl_easy_setopt(m_handle, CURLOPT_MAIL_FROM, mail.from.c_str());
    curl_easy_setopt(m_handle, CURLOPT_PROTOCOLS_STR, "smtp,smtps");
    curl_easy_setopt(m_handle, CURLOPT_USE_SSL, static_cast<long>(mail.requireTls ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    if (!mail.username.empty()) {
        curl_easy_setopt(m_handle, CURLOPT_USERNAME, mail.username.c_str());
        curl_easy_setopt(m_handle, CURLOPT_PASSWORD, mail.password.c_str());
    }
    curl_easy_setopt(m_handle, CURLOPT_FORBID_REUSE, 1L);
    // Bounds the waits in which libcurl blocks, and `deadline` therefore cannot.
    curl_easy_setopt(m_handle, CURLOPT_SERVER_RESPONSE_TIMEOUT,
                     static_cast<long>(std::chrono::ceil<std::chrono::seconds>(request.timeout).count()));
    if (request.method == "NOOP") {
        curl_easy_setopt(m_handle, CURLOPT_CUSTOMREQUEST, "NOOP");
        curl_easy_setopt(m_handle, CURLOPT_NOBODY, 1L);
    } else {
        curl_easy_setopt(m_handle, CURLOPT_UPLOAD, 1L);
    }
    curl_easy_setopt(m_handle, CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
    curl_easy_setopt(m_handle, CURLOPT_READFUNCTION, giveMail);
    curl_easy_setopt(m_handle, CURLOPT_READDATA, this);
    curl_easy_setopt(m_handle, CURLOPT_HEADERFUNCTION, takeSmtpLine);
    curl_easy_setopt(m_handle, CURLOPT_HEADERDATA, this);
    curl_easy_setopt(m_handle, CURLOPT_SOCKOPTFUNCTION, noteSocket);
    curl_easy_setopt(m_handle, CURLOPT_SOCKOPTDATA, this);
    curl_easy_setopt(m_handle, CURLOPT_CLOSESOCKETFUNCTION, closeSocket);
    curl_easy_setopt(m_handle, CURLOPT_CLOSESOCKETDATA, this);
}

int CurlTransfer::noteSocket(void* self, curl_socket_t socket, curlsocktype /*purpose*/) {
    static_cast<CurlTransfer*>(self)->m_mailSockets.insert(socket);
    return CURL_SOCKOPT_OK;
}

int CurlTransfer::closeSocket(void* self, curl_socket_t socket) {
    static_cast<CurlTransfer*>(self)->m_mailSockets.erase(socket);
    return close(socket);
}

void CurlTransfer::breakOff() const {
    for (const curl_socket_t socket : m_mailSockets)
        shutdown(socket, SHUT_RDWR);
}

int CurlTransfer::beforeRequest(void* self, char* /*peer*/, char* /*local*/, int /*peerPort*/, int /*localPort*/) {
    auto& transfer = *static_cast<CurlTransfer*>(self);
    // The resend guard: libcurl begins a second request when a reused connection closes without a reply.
    if (++transfer.m_requestsBegun > 1)
        return CURL_PREREQFUNC_ABORT;
    transfer.m_reply.leaseRanOut = SendClock::now() >= transfer.m_transfer.leaseEnd->load();
    return transfer.m_reply.leaseRanOut ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

std::size_t CurlTransfer::takeBody(char* bytes, std::size_t /*one*/, std::size_t count, void* self) {
    auto& transfer = *static_cast<CurlTransfer*>(self);
    std::string& body = transfer.m_reply.body;
    // Taking less than is offered ends the transfer. The status has come by then.
    const std::size_t taken = std::min(count, transfer.m_transfer.request.mostReplyBytes - body.size());
    transfer.m_reply.isTooLarge = taken < count;
    body.append(bytes, taken);
    return taken;
}

std::size_t CurlTransfer::takeSmtpLine(char* bytes, std::size_t /*one*/, std::size_t count, void* self) {
    auto& transfer = *static_cast<CurlTransfer*>(self);
    std::string& kept = transfer.m_reply.body;
    const std::string_view line(bytes, count);
    // The first refusal, or else the answer to the final dot. What follows is the answer to QUIT.
    const bool isVerdict =
        line.starts_with('4') || line.starts_with('5') || (transfer.m_mailBytesGiven > 0 && !line.starts_with("221"));
    if (kept.empty() && isVerdict)
        kept = line.substr(0, line.find_first_of("\r\n"));
    return count;
}

std::size_t CurlTransfer::giveMail(char* bytes, std::size_t /*one*/, std::size_t room, void* self) {
    auto& transfer = *static_cast<CurlTransfer*>(self);
    const std::size_t given = transfer.m_transfer.request.body.copy(bytes, room, transfer.m_mailBytesGiven);
    transfer.m_mailBytesGiven += given;
    return given;
}

std::string CurlTransfer::describeFailure() const {
    const Request& request = m_transfer.request;
    if (!result || *result == CURLE_OPERATION_TIMEDOUT)
        return "timed out after " + formatDuration(request.timeout);
    if (m_reply.mayHaveArrived && (m_requestsBegun > 1 || *result == CURLE_GOT_NOTHING))
        return "the receiver closed the connection";
    if (!request.urlIsSecret && m_detail[0] != '\0')
        return m_detail.data();
    long number = 0;
    curl_easy_getinfo(m_handle, CURLINFO_OS_ERRNO, &number);
    const bool isOfSystem = number != 0 && *result == CURLE_COULDNT_CONNECT;
    return isOfSystem ? std::generic_category().message(static_cast<int>(number)) : curl_easy_strerror(*result);
}

FinishedTransfer CurlTransfer::conclude() {
    long code = 0;
    curl_easy_getinfo(m_handle, CURLINFO_RESPONSE_CODE, &code);
    if (m_transfer.request.mail) {
        m_reply.mayHaveArrived = m_mailBytesGiven > 0 && m_mailBytesGiven == m_transfer.request.body.size();
        m_reply.refusedRecipient = std::string_view(m_detail.data()).starts_with("RCPT failed");
        // After a failure, a code under 400 is the answer to some earlier command.
        const bool isVerdict = result == CURLE_OK || (code >= 400 && code < 600 && result != CURLE_USE_SSL_FAILED);
        m_reply.code = isVerdict ? static_cast<int>(code) : 0;
    } else {
        m_reply.mayHaveArrived = m_requestsBegun > 0 && !m_reply.leaseRanOut &&
                                 !(m_requestsBegun == 1 && refusesCertificate(m_detail.data()));
        m_reply.code = m_reply.mayHaveArrived && code >= 200 ? static_cast<int>(code) : 0;
        m_reply.brokeOff = m_reply.code != 0 && result != CURLE_OK;
        if (const char* type = nullptr; curl_easy_getinfo(m_handle, CURLINFO_CONTENT_TYPE, &type) == CURLE_OK && type)
            m_reply.contentType = type;
        if (m_reply.code >= 300)
            m_reply.retryAfter = retryAfterOf(m_handle);
    }
    if (m_reply.code == 0)
        m_reply.error = describeFailure() + (!m_reply.mayHaveArrived   ? "; nothing was sent"
                                             : m_transfer.request.mail ? "; no answer came to the end of the mail"
                                                                       : "; the request had begun");
    return {std::exchange(m_transfer, {}).number, std::move(m_reply)};
}

} // namespace signalbox
