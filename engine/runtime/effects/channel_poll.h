#pragma once

#include "signalbox/effects/channel_roster.h"
#include "signalbox/effects/sends.h"
#include "signalbox/worker/services/scan_pacer.h"

namespace signalbox {

/// Decides which channels a round of delivery asks for work, and from what time on each is searched.
class ChannelPoll {
public:
    /// The arguments p_channels and p_others of signalbox.start_sends.
    struct Question {
        Json listed = Json::array();
        std::optional<std::vector<int>> others = {};
    };

    ChannelPoll(const ChannelRoster& roster, const Sends& sends, ScanPacer scans)
        : m_roster(roster), m_sends(sends), m_scans(scans) {}

    /// While one channel is busy, the others are asked every few rounds, or if `isUrgent`.
    Question ask(bool isUrgent);
    /// The round's statement has returned `rows`. `databaseTime` is an earlier reading of the database's clock.
    void hear(const Result& rows, std::optional<Timestamp> databaseTime);

    /// When a channel said that it would have more.
    SendClock::time_point dueAt() const { return m_dueAt; }
    void forgetDueTime() { m_dueAt = SendClock::time_point::max(); }
    void askAllNext() { m_askedAllAt = {}; }
    /// A channel that was held may have work from long ago.
    void searchAllAnew() {
        m_scanFrom.clear();
        askAllNext();
    }

private:
    const ChannelRoster& m_roster;
    const Sends& m_sends;
    ScanPacer m_scans;
    /// No effect of the channel was due before this.
    std::map<int, std::string> m_scanFrom;
    /// Those asked in this round that had room to send, and so show their work if they have any.
    std::vector<int> m_askedWithRoom;
    std::optional<SendClock::time_point> m_scanStartedAt;
    SendClock::time_point m_dueAt = SendClock::time_point::max();
    SendClock::time_point m_askedAllAt;
};

} // namespace signalbox
