#pragma once

#include "signalbox/http/message.h"

namespace signalbox::http {

/// The application/problem+json answer for the exception that is being handled.
Response currentProblem();
Response problem(int status, std::string_view detail, const std::string& field = {});

struct Framing {
    bool keepAlive = false;
    /// In answer to HEAD.
    bool headOnly = false;
};

/// As it goes on the wire.
std::string serialized(const Response& response, Framing framing = {});

} // namespace signalbox::http
