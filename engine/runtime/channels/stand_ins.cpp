#include "signalbox/channels/stand_ins.h"

namespace signalbox {

void StandIns::script(const std::string& channel, std::deque<Reply> replies) {
    const std::lock_guard lock(m_mutex);
    m_replies[channel] = std::move(replies);
}

Reply StandIns::replyOf(const std::string& channel) {
    const std::lock_guard lock(m_mutex);
    std::deque<Reply>& replies = m_replies[channel];
    if (replies.empty()) {
        replies.emplace_back().code = 200;
        replies.back().mayHaveArrived = true;
    }
    Reply next = replies.front();
    if (replies.size() > 1)
        replies.pop_front();
    return next;
}

} // namespace signalbox
