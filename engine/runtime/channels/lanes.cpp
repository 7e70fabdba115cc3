#include "signalbox/channels/lanes.h"

#include <utility>

#include <algorithm>

namespace signalbox {

void Lanes::start(int channelId, Transfer transfer) {
    if (transfer.request.standIn) {
        m_rehearsed.push_back({transfer.number, transfer.request.standIn()});
        return m_onFinished();
    }
    if (transfer.request.mail) {
        MailLane& own = m_mail.try_emplace(channelId, m_onFinished).first->second;
        ++own.underWay;
        return own.lane.start(std::move(transfer));
    }
    (m_http ? *m_http : m_http.emplace(m_onFinished)).start(std::move(transfer));
}

std::vector<FinishedTransfer> Lanes::takeFinished() {
    std::vector<FinishedTransfer> all = m_http ? m_http->takeFinished() : std::exchange(m_rehearsed, {});
    for (auto& [channelId, mail] : m_mail) {
        std::vector<FinishedTransfer> finished = mail.lane.takeFinished();
        mail.underWay -= finished.size();
        std::ranges::move(finished, std::back_inserter(all));
    }
    std::erase_if(m_mail, [](const auto& entry) { return entry.second.underWay == 0; });
    return all;
}

} // namespace signalbox
