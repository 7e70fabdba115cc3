#pragma once

#include "signalbox/channels/attempt.h"

#include <deque>
#include <map>
#include <mutex>

namespace signalbox {

/// The receivers of a rehearsal. Each gives its replies in turn and then repeats the last. One without any answers 200.
class StandIns {
public:
    void script(const std::string& channel, std::deque<Reply> replies);
    Reply replyOf(const std::string& channel);

private:
    std::mutex m_mutex;
    std::map<std::string, std::deque<Reply>> m_replies;
};

} // namespace signalbox
