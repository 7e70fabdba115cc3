#pragma once

#include "signalbox/channels/lanes.h"
#include "signalbox/effects/channel_roster.h"

namespace signalbox {

/// Asks the receivers of channels in trouble whether they are there, with requests that change nothing.
class Probes {
public:
    /// `wake` is called on another thread when a probe has ended.
    Probes(Database database, const ChannelRoster& roster, std::function<void()> wake)
        : m_database(std::move(database)), m_roster(roster), m_lanes(std::move(wake)) {}

    /// Records those that have ended, and starts those that are due. Returns whether it recorded any.
    bool run();
    /// A failure has just been recorded, so one may be due now.
    void expect() { m_nextClaim = {}; }
    bool anyUnderWay() const { return !m_underWay.empty(); }

private:
    struct Probe {
        int channelId = 0;
        std::shared_ptr<const Channel> channel;
    };
    void claim();

    Database m_database;
    const ChannelRoster& m_roster;
    Lanes m_lanes;
    /// By the transfer's number.
    std::map<std::int64_t, Probe> m_underWay;
    std::int64_t m_lastNumber = 0;
    SendClock::time_point m_nextClaim;
};

} // namespace signalbox
