#include "signalbox/channels/channel_kind.h"

namespace signalbox {
namespace {

class InAppKind : public ChannelKind {
public:
    ChannelKindDescription describe() const override { return {"in_app", "An alert in the console's inbox.", {}}; }
    Transport transport() const override { return Transport::Database; }
    Json defaults() const override { return {{"concurrency", 32}}; }
    std::string destination(const Json& /*settings*/) const override { return "the console's inbox"; }
    std::string body(const Json& /*settings*/, const Message& message) const override { return message.text(); }
};

} // namespace

std::unique_ptr<ChannelKind> makeInAppKind() {
    return std::make_unique<InAppKind>();
}

} // namespace signalbox
