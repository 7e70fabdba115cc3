#pragma once

#include "signalbox/http/message.h"
#include "signalbox/server/network.h"

namespace signalbox::http {

/// Reads HOST:PORT. Throws InvalidInput.
asio::ip::tcp::endpoint parseListenAddress(std::string_view text);

/// Throws InvalidInput unless `token` will do for a server at `address`.
void checkToken(const asio::ip::tcp::endpoint& address, std::string_view token);

/// Throws Refusal unless the request shows `token`. Without a token, which only loopback allows, it throws
/// for whatever a web page in the user's browser could have sent.
void authorize(const Request& request, std::string_view token);

} // namespace signalbox::http
