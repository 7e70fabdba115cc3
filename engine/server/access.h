#pragma once

#include "signalbox/http/message.h"
#include "signalbox/server/network.h"
#include "signalbox/server/server.h"

namespace signalbox::http {

/// Reads HOST:PORT. Throws InvalidInput.
asio::ip::tcp::endpoint parseListenAddress(std::string_view text);

/// Throws InvalidInput unless the token and `open` will do for a server at `address`.
void checkAccess(const asio::ip::tcp::endpoint& address, const ServerOptions& options);

/// Throws Refusal unless the request shows the token. An open server throws only for what a web page in the user's
/// browser could have sent.
void authorize(const Request& request, const ServerOptions& options);

/// Throws Refusal if the path has a segment . or .., however it is encoded. A proxy judges such a path by where it
/// leads, and may pass it on as it came.
void refuseDotSegments(std::string path);

} // namespace signalbox::http
