#include "signalbox/server/access.h"

#include "signalbox/core/hashes.h"
#include "signalbox/core/text.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <charconv>

namespace signalbox::http {
namespace {

std::string withoutBrackets(std::string_view host) {
    return std::string(host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host);
}

bool namesLoopback(std::string_view authority) {
    const std::string host =
        withoutBrackets(authority.ends_with(']') ? authority : authority.substr(0, authority.rfind(':')));
    SocketError notAnAddress;
    return lowerCase(host) == "localhost" || asio::ip::make_address(host, notAnAddress).is_loopback();
}

void refuseWebPages(const Request& request) {
    const std::string site = request.header("sec-fetch-site").value_or("none");
    if (request.header("origin") || site != "none")
        throw Refusal(403, "a web page may use this server only with a token: start the worker with one");
    // A page can have its own name resolve to 127.0.0.1, and is then no longer foreign to its browser.
    if (!namesLoopback(request.header("host").value_or("localhost")))
        throw Refusal(403, "without a token the Host header must be localhost or a loopback address");
    // These are what a form can post, and old browsers send no Origin with one.
    const std::string type = request.mediaType();
    const bool likeAForm =
        type == "application/x-www-form-urlencoded" || type == "multipart/form-data" || type == "text/plain";
    if (request.method == "POST" && likeAForm && !request.header("ce-specversion"))
        throw Refusal(415, "send the header Content-Type: application/json");
}

} // namespace

asio::ip::tcp::endpoint parseListenAddress(std::string_view text) {
    std::uint16_t port = 0;
    const std::size_t colon = text.rfind(':');
    const char* const end = text.data() + text.size();
    const auto read = std::from_chars(colon == std::string_view::npos ? end : text.data() + colon + 1, end, port);
    if (colon == 0 || read.ec != std::errc() || read.ptr != end)
        throw InvalidInput("cannot listen on " + inQuotes(text) + ": expected HOST:PORT, such as 127.0.0.1:8080");

    const std::string host = withoutBrackets(text.substr(0, colon));
    asio::io_context context;
    SocketError unknown;
    const auto found = asio::ip::tcp::resolver(context).resolve(host == "localhost" ? "127.0.0.1" : host, "",
                                                                asio::ip::tcp::resolver::passive, unknown);
    if (found.empty())
        throw InvalidInput("cannot listen on " + inQuotes(text) + ": there is no such host");
    return {found.begin()->endpoint().address(), port};
}

void checkAccess(const asio::ip::tcp::endpoint& address, const ServerOptions& options) {
    const std::string& token = options.token;
    if (options.open && !address.address().is_loopback())
        throw InvalidInput(
            "--open is for loopback only: listen on 127.0.0.1, or set SIGNALBOX_HTTP_TOKEN in its place");
    if (options.open && !token.empty())
        throw InvalidInput("--open does not go with a token: leave out one of them");
    if (std::any_of(token.begin(), token.end(), [](unsigned char letter) { return letter <= ' ' || letter > '~'; }))
        throw InvalidInput("the bearer token must be printable ASCII without spaces");
}

void authorize(const Request& request, const ServerOptions& options) {
    if (options.open)
        return refuseWebPages(request);
    if (options.token.empty())
        throw Refusal(401,
                      "this worker has no token, so it serves only /v1/sources/… and /healthz: start it with "
                      "SIGNALBOX_HTTP_TOKEN, or for development with --open",
                      {{"WWW-Authenticate", "Bearer"}});
    const std::string credentials = request.header("authorization").value_or("");
    std::optional<std::string> shown;
    if (lowerCase(credentials.substr(0, 7)) == "bearer ")
        shown = credentials.substr(credentials.find_first_not_of(' ', 7));
    // A browser's WebSocket cannot set headers, and CloudEvents' webhook specification asks for both ways.
    else if (request.upgrade || request.path == "/v1/events")
        shown = formValue(request.query, "access_token");
    if (!shown || !equalSecrets(*shown, options.token))
        throw Refusal(401, shown ? "the bearer token is wrong" : "send the header Authorization: Bearer TOKEN",
                      {{"WWW-Authenticate", "Bearer"}});
}

void refuseDotSegments(std::string path) {
    // Names are short, and the work below grows faster than the path.
    if (path.size() > 2048)
        throw Refusal(414, "the path is too long: the limit is 2 KiB");
    // Each proxy on the way may undo one more layer of encoding.
    boost::to_lower(path);
    for (std::size_t before = 0; std::exchange(before, path.size()) != path.size();) {
        for (const auto& [escape, sign] :
             {std::pair{"%25", "%"}, {"%2e", "."}, {"%2f", "/"}, {"%5c", "/"}, {"\\", "/"}, {"%3b", ";"}})
            boost::replace_all(path, escape, sign);
    }
    for (const std::string& segment : splitAt(path, '/')) {
        if (const std::string name = segment.substr(0, segment.find(';')); name == "." || name == "..")
            throw Refusal(400, "a path may not have the segment . or ..");
    }
}

} // namespace signalbox::http
