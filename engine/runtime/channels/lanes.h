#pragma once

#include "signalbox/channels/lane.h"

#include <map>

namespace signalbox {

/// HTTP shares one lane. Each email channel has its own: libcurl blocks while it waits for a mail server, even in its
/// multi interface, and that must not hold up other channels.
class Lanes {
public:
    /// `onFinished` is called on another thread when there is something for `takeFinished`.
    explicit Lanes(std::function<void()> onFinished) : m_onFinished(std::move(onFinished)) {}

    void start(int channelId, Transfer transfer);
    std::vector<FinishedTransfer> takeFinished();

private:
    struct MailLane {
        explicit MailLane(const std::function<void()>& onFinished) : lane(onFinished) {}

        Lane lane;
        std::size_t underWay = 0;
    };

    std::function<void()> m_onFinished;
    std::optional<Lane> m_http;
    /// By channel id. One that falls idle ends, with its thread and its descriptors.
    std::map<int, MailLane> m_mail;
    std::vector<FinishedTransfer> m_rehearsed;
};

} // namespace signalbox
