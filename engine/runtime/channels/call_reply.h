#pragma once

#include "signalbox/channels/attempt.h"

namespace signalbox {

inline constexpr std::size_t maxCallReplyBytes = std::size_t{256} * 1024;

/// What an execution that made a call gets of the reply.
struct CallReply {
    /// JSON text: the reply itself if it is JSON, and else a string. None if it is empty or has a problem.
    std::optional<std::string> json = {};
    std::string problem = {};
};

/// `body` is the reply's, without secrets.
CallReply readCallReply(const Reply& reply, const std::string& body);

} // namespace signalbox
