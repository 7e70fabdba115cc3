#include "signalbox/channels/channel_kind.h"

namespace signalbox {
namespace {

/// Appends to `signalbox.feed_messages`, from which a listening worker serves its clients.
class WebsocketKind : public ChannelKind {
public:
    ChannelKindDescription describe() const override {
        return {"websocket", "A durable, ordered feed that WebSocket clients follow.", {}};
    }
    Transport transport() const override { return Transport::Database; }
    Json defaults() const override { return {{"concurrency", 32}}; }
    std::string destination(const Json& /*settings*/) const override { return "the channel's feed"; }
    std::string body(const Json& /*settings*/, const Message& message) const override { return message.json(); }
};

} // namespace

std::unique_ptr<ChannelKind> makeWebsocketKind() {
    return std::make_unique<WebsocketKind>();
}

} // namespace signalbox
