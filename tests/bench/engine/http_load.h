#pragma once

#include <string>
#include <vector>

namespace signalbox::bench {

/// The bytes of a POST with a JSON body. Each of `headers` ends with CR LF.
std::string postRequest(const std::string& path, const std::string& body, const std::string& headers = {});

/// Sends the requests to a port of loopback, one at a time on each of 64 connections, and throws unless every answer is
/// a 2xx. It does as little as it can, since it shares the cores.
void sendRequests(int port, const std::vector<std::string>& requests);

} // namespace signalbox::bench
