#include "tests/bench/engine/http_load.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <span>
#include <unordered_map>

namespace signalbox::bench {
namespace {

constexpr int connections = 64;

bool isWholeAnswer(const std::string& text) {
    constexpr std::string_view header = "\r\ncontent-length: ";
    const auto headEnd = text.find("\r\n\r\n");
    if (headEnd == std::string::npos)
        return false;
    const auto length = lowerCase(std::string_view(text).substr(0, headEnd)).find(header);
    return length == std::string::npos ||
           text.size() >= headEnd + 4 + std::strtoul(&text[length + header.size()], nullptr, 10);
}

} // namespace

std::string postRequest(const std::string& path, const std::string& body, const std::string& headers) {
    return fmt::format("POST {} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n{}"
                       "Content-Length: {}\r\n\r\n{}",
                       path, headers, body.size(), body);
}

void sendRequests(int port, const std::vector<std::string>& requests) {
    const int poller = epoll_create1(EPOLL_CLOEXEC);
    std::unordered_map<int, std::string> unread;
    auto next = requests.begin();
    const auto goOn = [&](int peer) {
        if (next == requests.end()) {
            unread.erase(peer);
            close(peer);
            return;
        }
        unread[peer].clear();
        send(peer, next->data(), next->size(), MSG_NOSIGNAL);
        ++next;
    };
    for (int n = 0; n < connections; ++n) {
        const int peer = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
        if (connect(peer, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
            throw Error("the load cannot connect");
        epoll_event interest{EPOLLIN, {.fd = peer}};
        epoll_ctl(poller, EPOLL_CTL_ADD, peer, &interest);
        goOn(peer);
    }

    std::array<epoll_event, connections> ready{};
    std::array<char, 8192> buffer{};
    while (!unread.empty()) {
        const int count = std::max(epoll_wait(poller, ready.data(), ready.size(), -1), 0);
        for (const epoll_event& event : std::span(ready).first(static_cast<std::size_t>(count))) {
            const ssize_t got = read(event.data.fd, buffer.data(), buffer.size());
            if (got <= 0)
                throw Error("the server closed a connection");
            const std::string& answer = unread[event.data.fd].append(buffer.data(), static_cast<std::size_t>(got));
            if (!isWholeAnswer(answer))
                continue;
            if (!answer.starts_with("HTTP/1.1 2"))
                throw Error("a request was refused: " + answer);
            goOn(event.data.fd);
        }
    }
    close(poller);
}

} // namespace signalbox::bench
