#pragma once

#include "signalbox/channels/transfers.h"

#include <curl/curl.h>

#include <array>
#include <set>

namespace signalbox {

/// One libcurl handle, set up so that it sends a request at most once and knows whether it did.
class CurlTransfer {
public:
    CurlTransfer();
    ~CurlTransfer();
    CurlTransfer(const CurlTransfer&) = delete;
    CurlTransfer& operator=(const CurlTransfer&) = delete;

    static CurlTransfer& of(CURL* handle);
    CURL* handle() const { return m_handle; }
    SendClock::time_point deadline() const { return m_deadline; }

    void prepare(Transfer transfer);
    /// Comes before an unfinished transfer is taken from libcurl, which would end a mail with its final dot.
    void breakOff() const;
    /// Without a `result` the transfer has run out of time. The handle can be prepared again afterwards.
    FinishedTransfer conclude();

    std::optional<CURLcode> result;

private:
    void prepareHttp();
    void prepareMail();
    void addToList(const std::string& line);
    std::string describeFailure() const;

    static int beforeRequest(void* self, char*, char*, int, int);
    static std::size_t takeBody(char* bytes, std::size_t, std::size_t count, void* self);
    static std::size_t takeSmtpLine(char* bytes, std::size_t, std::size_t count, void* self);
    static std::size_t giveMail(char* bytes, std::size_t, std::size_t room, void* self);
    static int noteSocket(void* self, curl_socket_t socket, curlsocktype);
    static int closeSocket(void* self, curl_socket_t socket);

    CURL* m_handle;
    /// The headers of a request, or the recipients of a mail.
    curl_slist* m_list = nullptr;
    Transfer m_transfer;
    Reply m_reply;
    SendClock::time_point m_deadline;
    int m_requestsBegun = 0;
    std::size_t m_mailBytesGiven = 0;
    std::set<curl_socket_t> m_mailSockets;
    std::array<char, CURL_ERROR_SIZE> m_detail{};
};

} // namespace signalbox
